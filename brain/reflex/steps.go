package reflex

import (
	"context"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

// mostBreaks bounds the places at which a sentence is tried as steps.
const mostBreaks = 14

// wholeName is the condition that a window has a control of just that name.
const wholeName = "control"

// step is a clause that is a command by itself.
type step struct {
	Command
	carries string
}

// parting is a sentence on its way to being steps.
type parting struct {
	reading
	text   string
	breaks [][]int
	failed map[int]bool // the breaks after which the rest is no steps
}

// inSteps takes a sentence of several commands, of which some work a window. Commas part them too.
func (r reading) inSteps(text string) (Command, bool) {
	quotes := slot.Quoted.FindAllStringIndex(text, -1)
	breaks := slices.DeleteFunc(stepBreak.FindAllStringIndex(text, mostBreaks), func(at []int) bool {
		return slices.ContainsFunc(quotes, func(q []int) bool { return q[0] < at[0] && at[1] <= q[1] }) || joinsNothing(text, at)
	})
	if len(breaks) == 0 {
		return Command{}, false
	}
	r.guess = nil // of a part, only a template is sure enough
	p := parting{reading: r, text: text, breaks: breaks, failed: map[int]bool{}}
	steps := p.from(0, 0, nil)
	if len(steps) < 2 || !slices.ContainsFunc(steps, func(s step) bool { return s.Seen }) {
		return Command{}, false
	}
	if whole, d, _ := r.templateOf(spoken.Tokenise(text)); d.If == wholeName || len(whole.Calls) > 2 { // "click Save and close"
		return whole, true
	}
	command := Command{Intent: steps[0].Intent, Seen: true}
	for _, s := range steps {
		command.Calls, command.Seen = append(command.Calls, s.Calls...), command.Seen && s.Seen
	}
	return command, true
}

// from parts what follows a place in the text, as early as it can. It gives nothing unless each clause is a step.
func (p parting) from(start, firstBreak int, before []step) []step {
	if len(before) >= maxSteps || p.failed[firstBreak] {
		return nil
	}
	if len(before) > 0 && firstBreak < len(p.breaks) { // "tick British, then save and continue"
		if rest, d, _ := p.templateOf(spoken.Tokenise(p.text[start:])); d.If == wholeName {
			return append(slices.Clip(before), step{Command: rest})
		}
	}
	for i := firstBreak; i < len(p.breaks); i++ {
		at := p.breaks[i]
		s, isStep := p.step(p.text[start:at[0]], before)
		isJoined := spoken.Joiner.MatchString(p.text[at[0]:at[1]])
		if !isStep || traitsOf(s.Intent).OpenEnded || (!isJoined && s.endsInText(p.text[:at[0]])) {
			continue
		}
		if all := p.from(at[1], i+1, append(slices.Clip(before), s)); all != nil {
			return all
		}
	}
	if s, isStep := p.step(p.text[start:], before); isStep {
		return append(slices.Clip(before), s)
	}
	p.failed[firstBreak] = true
	return nil
}

// endsInText reports whether a comma after it may be within what is to be typed: "type Dear Sam, click here".
func (s step) endsInText(said string) bool {
	return traitsOf(s.Intent).Verbatim && s.carries == "" && !strings.HasSuffix(said, `"`) && !strings.HasSuffix(said, "”")
}

// step reads a clause as it stands, then with the verb of the step before it, and then as about what that may bring up.
func (p parting) step(clause string, before []step) (step, bool) {
	read := func(r reading, text string) (step, bool) {
		command, d, _ := r.templateOf(spoken.Tokenise(text))
		return step{Command: command, carries: d.Carries}, len(command.Calls) > 0
	}
	s, isStep := read(p.reading, clause)
	if len(before) == 0 {
		return s, isStep
	}
	last, trusting := before[len(before)-1], p.reading
	trusting.trusting = true
	hoped, isHoped := read(trusting, clause)
	isHoped = isHoped && hoped.Seen && last.Seen
	switch {
	case isStep && isHoped && len(s.Calls) == 1 && hoped.Intent != s.Intent: // "click Next and type Acme in company"
		s.Calls[0].Clause = clause
		return s, true
	case isStep:
		return s, true
	case isHoped:
		return hoped, true
	}
	if last.carries != "" {
		s, isStep = read(p.reading, last.carries+" "+clause)
	}
	return s, isStep && s.carries == last.carries
}

// Reread gives a step as its words read now that its turn has come.
func (r *Reflex) Reread(ctx context.Context, call act.Call) act.Call {
	if call.Clause == "" {
		return call
	}
	if now, _ := (reading{Reflex: r, ctx: ctx}).template(spoken.Tokenise(call.Clause)); now.Seen && len(now.Calls) == 1 {
		return now.Calls[0]
	}
	return call
}
