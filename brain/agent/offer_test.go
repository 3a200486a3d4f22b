package agent

import (
	"slices"
	"strings"
	"testing"

	"jarvis/act"
	"jarvis/internal/base/event"
	"jarvis/internal/testbed/scripted"
)

func TestWhatIsOnOfferAfterAStep(t *testing.T) {
	for name, c := range map[string]struct {
		before offer
		tool   string
		status event.Status
		result string
		want   string
	}{
		"an answer leaves only talk":     {offer{tools: []string{"read_file", "open_file"}}, "read_file", event.OK, "", ""},
		"a long one has further pages":   {offer{tools: []string{"read_file"}}, "read_file", event.OK, "[page 1 of 2; ask for page 2 to go on]", "read_file"},
		"the other clause stays":         {offer{tools: []string{"volume", "lock_screen"}, clauses: 2}, "volume", event.OK, "", "lock_screen"},
		"a near tool may follow":         {offer{tools: []string{"find_files"}, near: []string{"read_file"}}, "find_files", event.OK, "", "read_file"},
		"a failure can be repaired":      {offer{tools: []string{"run_python_script"}}, "run_python_script", event.Failed, "", "run_python_script read_file edit_file write_file"},
		"a missing library is installed": {offer{}, "run_python_code", event.Failed, "[install_python_library can add it]", "install_python_library run_python_code"},
	} {
		got := c.before.after(step{Calls: []call{{Call: act.Call{Tool: c.tool}, Status: c.status, Result: c.result}}})
		if strings.Join(got.tools, " ") != c.want {
			t.Errorf("%s: got %v", name, got.tools)
		}
	}
}

func TestTheModelCanAskForTheRestOfTheTools(t *testing.T) {
	for required, asks := range map[bool]scripted.Reply{true: scripted.Calls(moreTools, "{}"), false: scripted.Says("")} {
		r := newRig(t, asks, scripted.Calls("open_app", "{}"))
		task, _ := r.begin(t.Context(), "go", Hooks{})
		task.current.User, task.offer = "go", offer{tools: []string{"scroll"}, required: required}
		s, err := task.decide(t.Context())
		offered := slices.IndexFunc(r.server.Requests(), func(body string) bool { return strings.Contains(body, `"enum":["open_app"]`) })
		if err != nil || s.Calls[0].Tool != "open_app" || offered != 1 {
			t.Errorf("required %v: got %+v (%v); open_app came with request %d", required, s, err, offered)
		}
	}
}
