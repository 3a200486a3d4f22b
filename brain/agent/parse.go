package agent

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/brain/llm"
)

var (
	thinking = regexp.MustCompile(`(?s)^\s*<think>(.*?)(</think>|$)`)
	// stepStart opens a step of the json protocol. Gemma's template puts a fence around it.
	stepStart = regexp.MustCompile(`\{\s*"(?:think|actions|speak)"\s*:`)
	fenced    = regexp.MustCompile("(?s)^```\\w*\\s*\\n(.*?)\\s*```$")
	// speechStart opens the speech of a step that has no actions.
	speechStart = regexp.MustCompile("^(?:```\\w*\\s*)?" + `\{\s*(?:"think"\s*:\s*"(?:[^"\\]|\\.)*"\s*,\s*)?` +
		`"actions"\s*:\s*\[\s*\]\s*,\s*"speak"\s*:\s*"((?:[^"\\]|\\[^u]|\\u[0-9a-fA-F]{4})*)("?)`)
	// callShape is a line that begins as a call does, in any of the ways in which models write one. It gives the name.
	callShape = regexp.MustCompile(`(?m)^[\s\[` + "`" + `]*(?:(?:<\|?\w+\|?>|\[TOOL_CALLS\]|call:)[\s\[]*)*` +
		`(?:(\w+)[({]|(\w+_\w+) \{|<function=(\w+)|\{\s*"(?:tool|name|function)"\s*:\s*"(\w+)"\s*,\s*"(?:param|argument))`)
)

// answerSoFar returns the answer in a reply that is still arriving, and whether all of it has come.
func answerSoFar(text string) (answer string, whole bool) {
	text = strings.TrimLeft(thinking.ReplaceAllString(text, ""), " \n")
	if found := speechStart.FindStringSubmatch(text); found != nil {
		if json.Unmarshal([]byte(`"`+found[1]+`"`), &answer) != nil {
			return "", false
		}
		return strings.TrimLeft(answer, " \n"), found[2] != ""
	}
	if at := stepStart.FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	start := strings.TrimSpace(strings.TrimPrefix(strings.TrimLeft(text, "`"), "json"))
	if start == "" || start[0] == '{' || (text[0] == '`' && !strings.Contains(text, "\n")) {
		return "", false // it may yet be a step
	}
	return text, false
}

// strayCall finds a line that calls one of the tools as text, and gives its place or -1. In a fence amid prose, that is an example.
func (b toolbox) strayCall(text string) int {
	inner := fenced.FindStringSubmatch(text)
	isLone := inner != nil && !strings.Contains(inner[1], "\n")
	for _, at := range callShape.FindAllStringSubmatchIndex(text, -1) {
		name := string(callShape.ExpandString(nil, "$1$2$3$4", text, at))
		isInFence := strings.Count(text[:at[1]], "```")%2 == 1
		if b.named(name).Name != "" && (!isInFence || isLone) {
			return at[0]
		}
	}
	return -1
}

func newCall(id, tool string, params []byte, signature string) call {
	var compact bytes.Buffer
	if json.Compact(&compact, params) != nil || string(params) == "null" {
		compact.Reset()
		compact.WriteString("{}")
	}
	return call{Call: act.Call{Tool: tool, Params: compact.Bytes()}, ID: cmp.Or(id, "call_"+rand.Text()[:8]), Signature: signature}
}

// parse reads a reply in any protocol: native calls, a step in JSON (also in a fence or amid prose), or a bare answer.
func parse(reply llm.Reply, tools toolbox, p protocol) (s step, usable bool) {
	text := reply.Text
	if found := thinking.FindStringSubmatch(text); found != nil {
		s.think, text = strings.TrimSpace(found[1]), text[len(found[0]):]
	}
	text = trimmed(text)
	for _, c := range reply.Calls {
		if c.Arguments != "" && !json.Valid([]byte(c.Arguments)) {
			return s, false
		}
		s.Calls = append(s.Calls, newCall(c.ID, c.Name, []byte(c.Arguments), c.Signature))
	}
	var lone map[string]json.RawMessage
	if p == brief && json.Unmarshal([]byte(text), &lone) == nil && len(lone) == 1 {
		for tool, params := range lone {
			if tool == chat || tools.named(tool).Name != "" {
				s.Calls, s.Raw = []call{newCall("", tool, params, "")}, reply.Text
			}
		}
	}
	if len(s.Calls) > 0 {
		return s, true
	}
	s.Speak = text
	if at := stepStart.FindStringIndex(text); at != nil && !s.readStep(text, at[0], tools) {
		return s, false
	}
	if p != native && (s.Speak == text || json.Valid([]byte(unfenced(text)))) {
		s.Raw = reply.Text
	}
	if tools.strayCall(s.Speak) >= 0 {
		s.Speak = ""
	}
	return s, len(s.Calls) > 0 || s.Speak != ""
}

// trimmed takes off the blank lines around a text, and keeps the indent of a first line that has others under it.
func trimmed(text string) string {
	text = strings.TrimLeft(strings.TrimRight(text, " \t\r\n"), "\r\n")
	if !strings.Contains(text, "\n") {
		return strings.TrimSpace(text)
	}
	return text
}

func unfenced(text string) string { return fenced.ReplaceAllString(text, "$1") }

// readStep reads the JSON at a place in a text. If that is only an answer that looks like a step, it leaves s as it is.
func (s *step) readStep(text string, at int, tools toolbox) (usable bool) {
	var written struct {
		Think   string
		Speak   *string
		Actions []act.Call
		Done    bool
	}
	var anything json.RawMessage
	if json.NewDecoder(strings.NewReader(text[at:])).Decode(&anything) != nil {
		s.Speak, _ = answerSoFar(text) // it may have been cut off in mid-speech
		return speechStart.MatchString(text) && s.Speak != ""
	}
	isAll := unfenced(text) == string(anything)
	isKnown := func(c act.Call) bool { return tools.named(c.Tool).Name != "" || (isAll && c.Tool != "") }
	if json.Unmarshal(anything, &written) != nil || (!slices.ContainsFunc(written.Actions, isKnown) && (written.Speak == nil || !isAll)) {
		return true
	}
	s.Speak, s.think, s.done = "", cmp.Or(written.Think, s.think), written.Done
	if written.Speak != nil {
		s.Speak = trimmed(*written.Speak)
	}
	for _, c := range written.Actions {
		s.Calls = append(s.Calls, newCall("", c.Tool, c.Params, ""))
	}
	return true
}
