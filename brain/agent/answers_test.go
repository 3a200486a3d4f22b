package agent

import (
	"encoding/json"
	"errors"
	"go/build"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"jarvis/internal/testbed/scripted"
)

func read(t *testing.T, path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil && len(path) > 1 && runtime.GOOS == "windows" {
		t.Skip("Go's own source is not in Wine's sight:", err)
	} else if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// correctAnswers are requests with their answers: those of answers.toml, and the examples and long comments of Go's own library.
func correctAnswers(t *testing.T) (all [][2]string) {
	var kinds map[string][][2]string
	if err := toml.Unmarshal([]byte(read(t, "testdata", "answers.toml")), &kinds); err != nil {
		t.Fatal(err)
	}
	for _, pairs := range kinds {
		all = append(all, pairs...)
	}
	source := filepath.Join(build.Default.GOROOT, "src")
	for _, name := range []string{"os", "encoding/json", "time"} {
		for _, function := range strings.Split(read(t, source, name, "example_test.go"), "\nfunc Example")[1:] {
			all = append(all, [2]string{"Show me an example of that in Go.", "Like this:\n\n```go\nfunc Example" + function + "```"})
		}
	}
	for _, name := range []string{"os/signal", "runtime/cgo", "fmt", "regexp/syntax", "sync/atomic", "net/http", "text/template"} {
		text, _ := os.ReadFile(filepath.Join(source, name, "doc.go"))
		if _, comment, found := strings.Cut(string(text), "/*\n"); found {
			all = append(all, [2]string{"What does the package " + name + " do?", trimmed(comment[:min(len(comment), 2000)])})
		}
	}
	return all
}

func TestCorrectAnswersReachTheUserWhole(t *testing.T) {
	t.Parallel()
	answers := correctAnswers(t)
	if len(answers) < 200 {
		t.Fatalf("there are only %d", len(answers))
	}
	for _, way := range []struct {
		name          string
		native, small bool
		says          func(string) scripted.Reply
	}{
		{name: "in a step", says: scripted.Says},
		{name: "bare", says: scripted.Text},
		{name: "native", native: true, says: scripted.Text},
		{name: "small", small: true, says: scripted.Text},
	} {
		t.Run(way.name, func(t *testing.T) {
			t.Parallel()
			var replies []scripted.Reply
			for _, pair := range answers {
				replies = append(replies, way.says(pair[1]))
			}
			next := make(chan scripted.Reply, 1)
			r := newRig(t, func(w http.ResponseWriter, request *http.Request, body string) {
				reply := <-next
				next <- reply
				reply(w, request, body)
			})
			r.endpoint.Native, r.endpoint.Small = way.native, way.small
			for i, pair := range answers {
				next <- replies[i]
				reply, said, err := r.run(pair[0])
				<-next
				r.Store.ClearContext(t.Context())
				if err != nil || reply.Text != pair[1] {
					t.Errorf("%q gives %q (%v), want %q", pair[0], reply.Text, err, pair[1])
				}
				if words(said) != words(reply.Speak) || strings.Contains(said, "```\n") || said == "" {
					t.Errorf("%q is said as %q, and recorded as %q", pair[1], said, reply.Speak)
				}
			}
		})
	}
}

func words(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestWhatIsLeftOutOfSpeechIsNamed(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]string{
		"Plain prose. Twice.":                           "Plain prose. Twice.",
		"Try:\n```go\nx := 1\n```\nOr:\n```\ny\n```\n.": "Try: The code is on the page. Or: .",
		"- a\n- b\n- c\n- d":                            "- a - b - c - d",
		"- a\n- b\n- c\n- d\n- e\n- f\n- g\nEnjoy.":     "- a - b - c The rest of the list is on the page. Enjoy.",
		"Here.\n| a | b |\n|-|-|":                       "Here. The table is on the page.",
		`{"a": 1}`:                                      "The code is on the page.",
	} {
		if _, said, _ := newRig(t, scripted.Text(answer)).run("show me"); words(said) != want {
			t.Errorf("%q is said as %q", answer, said)
		}
	}
}

func TestAnAnswerThatIsAskedForAgainIsGivenOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, scripted.Text("Paris is lovely in May.\nopen_app(\"maps\")"), scripted.Says("Paris is lovely in May. Go."))
	reply, said, _ := r.run("where should I go?")
	if want := "Paris is lovely in May. Go."; said != want || reply.Text != want {
		t.Errorf("said %q and wrote %q", said, reply.Text)
	}
}

func TestAnAnswerThatEndsTooSoonIsMarked(t *testing.T) {
	t.Parallel()
	const start = "Ask a doctor. The safe dose is not"
	for want, reply := range map[string]scripted.Reply{
		"Ask a doctor. The answer broke off there, so do not rely on it.": scripted.BreaksOff(start),
		"Ask a doctor. The answer was cut short there.":                   scripted.Ends(start, "length"),
		start: scripted.Ends(start, "stop"),
	} {
		for _, native := range []bool{false, true} {
			r := newRig(t, reply)
			r.endpoint.Native = native
			got, said, err := r.run("how much can I take?")
			if said != want || !strings.HasPrefix(got.Text, start) || (got.Text == start) != (want == start) || err != nil {
				t.Errorf("said %q and wrote %q (%v), want %q", said, got.Text, err, want)
			}
		}
	}
	if _, _, err := newRig(t, scripted.Ends("", "length")).run("why?"); !errors.Is(err, errNoAnswer) {
		t.Errorf("a reply that went on thinking gives %v", err)
	}
}

func TestPlainTalkIsOnePassAndItsFirstClauseIsSaidAtOnce(t *testing.T) {
	t.Parallel()
	var r *rig
	r = newRig(t, func(w http.ResponseWriter, request *http.Request, _ string) {
		scripted.Send(w, scripted.Content("When the sun is low, its li"))
		select {
		case <-r.said:
			scripted.Send(w, scripted.Content("ght is red."))
		case <-request.Context().Done():
		}
	})
	r.endpoint.Small = true
	r.Embed = byWords
	if said := r.ask("why is the sky red"); said != "When the sun is low, its light is red." {
		t.Errorf("said %q", said)
	}
	var sent map[string]json.RawMessage
	json.Unmarshal([]byte(r.lastRequest()), &sent)
	if len(r.server.Requests()) != 1 || sent["response_format"] != nil {
		t.Errorf("%d requests, bound by %s", len(r.server.Requests()), sent["response_format"])
	}
}
