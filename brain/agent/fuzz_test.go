package agent

import (
	"encoding/json"
	"strings"
	"testing"

	"jarvis/brain/llm"
)

func FuzzReply(f *testing.F) {
	for _, seed := range []string{
		`{"actions":[{"tool":"a","params":{"b":1}}],"speak":"Hi.","done":true}`, `{"volume":{"action":"up"}}`, "- a\n- b\n```go\nx\n```\n| a |",
		"```json\n{\"speak\":\"x\\u00e9\"}\n```", "<think>a</think>Hello", `{"actions":[],"speak":"Par`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range []protocol{inJSON, native, brief} {
			s, _ := parse(llm.Reply{Text: text}, builtIn(), p)
			for _, c := range s.Calls {
				if !json.Valid(c.Params) {
					t.Errorf("the parameters are %q", c.Params)
				}
			}
			said := spokenForm(s.Speak, true, func(string) string { return "" })
			if strings.HasPrefix(said, "```\n") {
				t.Errorf("%q would be read aloud", said)
			}
		}
	})
}
