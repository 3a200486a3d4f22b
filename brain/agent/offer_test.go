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
	t.Parallel()
	ok := func(tool string) call { return call{Call: act.Call{Tool: tool}, Status: event.OK} }
	only := func(tools ...string) offer { return offer{tools: tools} }
	for name, c := range map[string]struct {
		before offer
		call   call
		want   string
	}{
		"an answer leaves only talk": {before: only("read_file", "open_file"), call: ok("read_file")},
		"a long one has further pages": {
			before: only("read_file"), call: call{Call: act.Call{Tool: "read_file"}, Status: event.OK, more: true}, want: "read_file",
		},
		"the other clause stays": {
			before: offer{tools: []string{"volume", "lock_screen"}, clauses: 2}, call: ok("volume"), want: "lock_screen",
		},
		"a near tool may follow": {
			before: offer{tools: []string{"find_files"}, near: []string{"read_file"}}, call: ok("find_files"), want: "read_file",
		},
		"a failure can be repaired": {
			before: only("run_python_script"), call: call{Call: act.Call{Tool: "run_python_script"}, Status: event.Failed},
			want: "run_python_script read_file edit_file write_file",
		},
		"a missing library is installed": {
			call: call{Call: act.Call{Tool: "run_python_code"}, Status: event.Failed, remedy: "install_python_library"},
			want: "install_python_library run_python_code",
		},
	} {
		got := c.before.after(step{Calls: []call{c.call}}, builtIn())
		if strings.Join(got.tools, " ") != c.want {
			t.Errorf("%s: got %v", name, got.tools)
		}
	}
}

func TestTheModelCanAskForTheRestOfTheTools(t *testing.T) {
	t.Parallel()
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
