package agent

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"regexp"
	"strings"

	"jarvis/act"
	"jarvis/brain/llm"
)

var (
	thinking = regexp.MustCompile(`(?s)^\s*<think>(.*?)(</think>|$)`)
	// callLike is text that is meant for a machine, and so is never read aloud.
	callLike = regexp.MustCompile("(?i)^\\s*[\\[{<`]|\\{\\s*[\"']|```|<\\|?/?(tool|function)|\\b[a-z]+_[a-z_]+\\s*[({]")
	// speechStart opens the speech of a step that has no actions.
	speechStart = regexp.MustCompile(`"actions"\s*:\s*\[\s*\]\s*,\s*"speak"\s*:\s*"((?:[^"\\]|\\[^u]|\\u[0-9a-fA-F]{4})*)("?)`)
)

// spokenSoFar returns the speech in a reply that is still arriving.
func spokenSoFar(text string) string {
	text = thinking.ReplaceAllString(text, "")
	if found := speechStart.FindStringSubmatch(text); found != nil {
		if json.Unmarshal([]byte(`"`+found[1]+`"`), &text) != nil {
			return ""
		}
		if closed := found[2] != ""; closed { // its last sentence need not wait for the rest of the step
			text += "\n"
		}
	}
	if at := callLike.FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	return strings.TrimLeft(text, " \n")
}

func newCall(id, tool string, params []byte, signature string) call {
	var compact bytes.Buffer
	if json.Compact(&compact, params) != nil || string(params) == "null" {
		compact.Reset()
		compact.WriteString("{}")
	}
	return call{Call: act.Call{Tool: tool, Params: compact.Bytes()}, ID: cmp.Or(id, "call_"+rand.Text()[:8]), Signature: signature}
}

// parse reads a reply in either protocol: native calls, a step in JSON (also in a fence or amid prose), or plain prose.
func parse(reply llm.Reply) (s step, usable bool) {
	text := reply.Text
	if found := thinking.FindStringSubmatch(text); found != nil {
		s.think, text = strings.TrimSpace(found[1]), text[len(found[0]):]
	}
	for _, c := range reply.Calls {
		if c.Arguments != "" && !json.Valid([]byte(c.Arguments)) {
			return s, false
		}
		s.Calls = append(s.Calls, newCall(c.ID, c.Name, []byte(c.Arguments), c.Signature))
	}
	if len(s.Calls) > 0 {
		return s, true
	}
	text = strings.TrimSpace(text)
	if !callLike.MatchString(text) {
		s.Speak = text
		return s, text != ""
	}

	var written struct {
		Think, Speak string
		Actions      []act.Call
		Done         bool
	}
	if json.NewDecoder(strings.NewReader(text[max(0, strings.Index(text, "{")):])).Decode(&written) != nil {
		return s, false
	}
	s.Speak, s.think, s.done = strings.TrimSpace(written.Speak), cmp.Or(written.Think, s.think), written.Done
	if json.Valid([]byte(text)) {
		s.Raw = reply.Text
	}
	for _, c := range written.Actions {
		s.Calls = append(s.Calls, newCall("", c.Tool, c.Params, ""))
	}
	if callLike.MatchString(s.Speak) {
		s.Speak = ""
	}
	return s, len(s.Calls) > 0 || s.Speak != ""
}
