package agent

import (
	"encoding/json"
	"testing"

	"jarvis/brain/llm"
)

func FuzzReply(f *testing.F) {
	for _, seed := range []string{
		`{"actions":[{"tool":"a","params":{"b":1}}],"speak":"Hi.","done":true}`,
		"```json\n{\"speak\":\"x\\u00e9\"}\n```", "<think>a</think>Hello", `{"actions":[],"speak":"Par`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if callLike.MatchString(spokenSoFar(text)) {
			t.Errorf("%q would be read aloud", spokenSoFar(text))
		}
		s, _ := parse(llm.Reply{Text: text})
		for _, c := range s.Calls {
			if !json.Valid(c.Params) {
				t.Errorf("the parameters are %q", c.Params)
			}
		}
	})
}
