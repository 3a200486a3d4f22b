package agent

import (
	"fmt"
	"testing"
)

func TestASmallModelsParametersComeFromTheRequest(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ request, tool, use, param, want string }{
		{"I'm through with Libre Office now", "close_window", "", "name", "[Libre Libre Office Office]"},
		{"I can't find my tax return", "find_files", "", "name", "[can't can't find find find my tax tax tax return return]"},
		{"the eggs need a quarter of an hour", "set_timer", "", "seconds", "[900]"},
		{"get me up at six tomorrow", "set_reminder", "", "at", "[at six tomorrow]"},
		{"bin old.log and /tmp/x.txt", "trash_file", "", "path", "[~/old.log /tmp/x.txt]"},
		{"Pune on Friday, any good?", "get_weather", "", "place", "[Pune]"},
		{"is it nice on Friday", "get_weather", "", "place", "none"},
		{"too loud", "volume", "action=down", "action", "[down]"},
		{"too loud", "volume", "action=down", "level", "none"},
		{"make it 30", "volume", "action=set", "level", "[]"},
		{"add tea to a.txt", "write_file", "append=true", "append", "[true]"},
		{"write tea to a.txt", "write_file", "", "append", "none"},
	} {
		got := "none"
		o := offer{request: c.request, settled: map[string]string{c.tool: c.use}}
		if property := bound(builtIn().named(c.tool), o).Properties[c.param]; property != nil {
			got = fmt.Sprint(property.Enum)
		}
		if got != c.want {
			t.Errorf("%q gives %s as %s", c.request, c.param, got)
		}
	}
}

func TestACallThatIsDeterminedNeedsNoModel(t *testing.T) {
	t.Parallel()
	o := offer{tools: []string{"media"}, required: true, request: "not this song", settled: map[string]string{"media": "action=next"}}
	if c, isOnly := builtIn().determined(o); !isOnly || string(c.Params) != `{"action":"next"}` {
		t.Errorf("got %+v", c)
	}
	o.required = false
	if _, isOnly := builtIn().determined(o); isOnly {
		t.Error("a call that is in doubt was made")
	}
}
