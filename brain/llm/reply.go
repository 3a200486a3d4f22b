package llm

import (
	"cmp"
	"encoding/json"
	"slices"
)

// Reply is what the model gave.
type Reply struct {
	Text   string
	Calls  []ToolCall
	Usage  Usage
	Ending Ending
}

// Ending is how a reply has ended.
type Ending int

// The endings.
const (
	Whole     Ending = iota
	CutShort         // by the limit on its length, or by the server's filter
	BrokenOff        // the stream ended before the reply did
)

// Usage counts tokens, as far as the server tells.
type Usage struct {
	Prompt    int // the whole prompt
	Read      int // the part of it that was not in the server's cache
	Generated int
}

type wireCall struct {
	Index    *int   `json:"index,omitempty"`
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
	Extra struct {
		Google struct {
			Signature string `json:"thought_signature"`
		} `json:"google"`
	} `json:"extra_content,omitzero"`
}

// assembly puts a reply together from its stream. The library's own cannot part Gemini's calls, which have no index.
type assembly struct {
	Reply
	indexes []int    // of each call
	pieces  []string // the latest, to notice a loop

	size, thought, most int // in bytes: all that has come, the part of it that is reasoning, and the limit on the rest
	finished            bool
}

func (a *assembly) overran() bool {
	return a.size-a.thought > a.most || a.thought > thinkingTokens*bytesAToken
}

func (a *assembly) add(raw string) error {
	var chunk struct {
		Choices []struct {
			Delta struct {
				Content string
				Calls   []wireCall `json:"tool_calls"`
				// Each kind of server has one of these.
				Reasoning string
				Thought   string `json:"reasoning_content"`
			}
			Finish string `json:"finish_reason"`
		}
		Usage struct {
			Prompt    int `json:"prompt_tokens"`
			Generated int `json:"completion_tokens"`
		}
		Timings *struct {
			Read int `json:"prompt_n"`
		}
	}
	if err := json.Unmarshal([]byte(raw), &chunk); err != nil {
		return err
	}
	if u := chunk.Usage; u.Prompt > 0 {
		a.Usage = Usage{Prompt: u.Prompt, Read: u.Prompt, Generated: u.Generated}
		if chunk.Timings != nil {
			a.Usage.Read = chunk.Timings.Read
		}
	}
	if len(chunk.Choices) == 0 {
		return nil
	}
	choice := chunk.Choices[0]
	a.finished = a.finished || choice.Finish != ""
	if choice.Finish == "length" || choice.Finish == "content_filter" {
		a.Ending = CutShort
	}
	piece, thought := choice.Delta.Content, len(choice.Delta.Reasoning)+len(choice.Delta.Thought)
	a.Text += piece
	for _, part := range choice.Delta.Calls {
		call := a.callFor(part)
		call.Name = cmp.Or(call.Name, part.Function.Name)
		call.Signature = cmp.Or(call.Signature, part.Extra.Google.Signature)
		call.Arguments += part.Function.Arguments
		piece += part.Function.Name + part.Function.Arguments
	}
	a.size, a.thought = a.size+len(piece)+thought, a.thought+thought
	if piece != "" {
		a.pieces = append(a.pieces[max(0, len(a.pieces)-loopLength+1):], piece)
	}
	if a.looping() {
		return ErrRepeating
	}
	return nil
}

// callFor finds the call that a part continues: by its id if it has one, else by its index, else the latest.
func (a *assembly) callFor(part wireCall) *ToolCall {
	index := -1
	if part.Index != nil {
		index = *part.Index
	}
	for i := range slices.Backward(a.Calls) {
		byID := part.ID != "" && a.Calls[i].ID == part.ID
		byIndex := part.ID == "" && part.Function.Name == "" && (index < 0 || a.indexes[i] == index)
		if byID || byIndex {
			return &a.Calls[i]
		}
	}
	a.Calls, a.indexes = append(a.Calls, ToolCall{ID: part.ID}), append(a.indexes, index)
	return &a.Calls[len(a.Calls)-1]
}

// A stream is looping when its last loopLength pieces are one run, over and over, at least eight times.
const loopLength = 120

func (a *assembly) looping() bool {
	for period := 1; len(a.pieces) == loopLength && period <= loopLength/8; period++ {
		if slices.Equal(a.pieces[period:], a.pieces[:loopLength-period]) {
			return true
		}
	}
	return false
}
