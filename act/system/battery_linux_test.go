package system

import (
	"strings"
	"testing"
	"testing/fstest"

	"jarvis/internal/base/lang"
)

func TestTheMachinesOwnBatteriesAreCombinedByTheirSizes(t *testing.T) {
	t.Parallel()
	const mouse = "mouse/type=Battery mouse/scope=Device mouse/capacity=5 AC/type=Mains "
	const large = "A/type=Battery A/capacity=20 A/energy_full=30 A/status=Discharging "
	const small = "B/type=Battery B/capacity=100 B/energy_full=10 B/status=Full"
	for files, want := range map[string]string{
		mouse: "This machine has no battery.",
		mouse + "B/type=Battery B/capacity=57 B/status=Charging": "The battery is at 57%, charging.",
		"B/type=Battery B/capacity=100 B/status=Full":            "The battery is at 100%, plugged in, not charging.",
		large + small: "The battery is at 40%, not charging.",
	} {
		supplies := fstest.MapFS{}
		for file := range strings.FieldsSeq(files) {
			name, value, _ := strings.Cut(file, "=")
			supplies[name] = &fstest.MapFile{Data: []byte(value + "\n")}
		}
		if got := batteryIn(supplies).reply().In(lang.English); got != want {
			t.Errorf("%s: got %q, want %q", files, got, want)
		}
	}
}
