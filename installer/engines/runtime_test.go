package engines

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheNewestRuntimeServesUnlessItIsTooOld(t *testing.T) {
	t.Parallel()
	none, old, good, newer := runtimeVersion{}, runtimeVersion{14, 9, 40000}, runtimeVersion{14, 40, 33810}, runtimeVersion{14, 44}
	for _, c := range []struct {
		own, system runtimeVersion
		want        string
	}{
		{own: old, system: good, want: "true <nil>"},
		{own: good, system: newer, want: "true <nil>"},
		{own: good, system: old, want: "false <nil>"},
		{own: none, system: good, want: "true <nil>"},
		{own: old, system: none, want: "is 14.9, and"},
		{own: none, system: old, want: "14.40 or later"},
	} {
		if got := fmt.Sprintln(chooseRuntime(c.own, c.system)); !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
