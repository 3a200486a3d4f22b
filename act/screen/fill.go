package screen

import (
	"context"
	"image"
	"strconv"
	"strings"
	"unicode"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/finder"
	"jarvis/internal/base/keys"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

type fillParams struct {
	Field string `json:"field" max:"200"`
	Text  string `json:"text" min:"0" max:"2000"`
	// Replace is for a field of several lines, which is otherwise added to.
	Replace bool `json:"replace,omitempty"`
}

func (p fillParams) notTaken() error {
	return replies.Say("fill.not_taken").Text("name", p.Field).Err()
}

var errPasswordField = act.DenySecret(replies.Say("fill.password"))

func (f family) fillField() act.Tool {
	return act.New(act.Spec[fillParams]{
		Name: "fill_field", Description: "put a text into a field, by its name or number", Risk: act.Medium, UserOnly: true,
		Traits: act.Traits{Does: act.Anything},
		Plan: func(ctx context.Context, caller *act.Caller, p fillParams) (act.Plan, error) {
			if wording.Secrets.In(spoken.Tokenise(p.Field).Tokens) {
				return act.Plan{}, errPasswordField
			}
			p.Text, _ = caller.Written(p.Text, nil)
			if strings.ContainsFunc(p.Text, unicode.IsControl) { // a Tab or an Enter would lead out of the field
				return act.Plan{}, replies.Say("fill.one_line").Err()
			}
			aim, question := target{said: p.Field, kind: finder.Fields}, replies.Ask("fill.ask").Text("name", p.Field)
			plan, err := f.planStep(ctx, caller, aim, question, func(ctx context.Context, s *step) (lang.Phrase, error) {
				e, err := s.seek(ctx, aim)
				if err != nil {
					return nil, err
				}
				return replies.Say("fill.done").Text("name", p.Field), s.fill(ctx, e, p)
			})
			plan.Detail = p.Text
			return plan, err
		},
	})
}

func (s *step) fill(ctx context.Context, e desktop.Element, p fillParams) error {
	value, isNumber := spoken.ParseNumber(spoken.Tokenise(strings.TrimSuffix(p.Text, " percent")).Tokens)
	if strings.HasPrefix(p.Text, "-") {
		value = -value
	}
	switch e.Role {
	case desktop.Password:
		return errPasswordField
	case desktop.Choice:
		return s.chooseFrom(ctx, e, chooseParams{Option: p.Text, List: p.Field})
	case desktop.Label:
		return s.fillBlind(ctx, e, p)
	case desktop.Slider:
		if !isNumber || e.Handle == nil || !e.Handle.SetValue(ctx, value) {
			return p.notTaken()
		}
		return nil
	case desktop.Field:
		if e.InParts {
			return s.fillParts(ctx, e, p)
		}
		if e.Numeric && isNumber && strings.ContainsFunc(p.Text, unicode.IsLetter) {
			p.Text = strconv.FormatFloat(value, 'f', -1, 64)
		}
		return s.fillText(ctx, e, p)
	}
	return replies.Say("fill.no_field").Text("name", p.Field).Err()
}

func (s *step) fillText(ctx context.Context, e desktop.Element, p fillParams) error {
	if err := s.enter(ctx, e, p.Field); err != nil {
		return err
	}
	isAdded, want := e.Multiline && !p.Replace, letters(p.Text)
	text := p.Text
	if isAdded && e.Text != "" {
		text = " " + text
	}
	isJustThat := func(now desktop.Element) bool { return letters(now.Text) == want }
	for _, chords := range waysToSelect(e, p) {
		if err := s.write(ctx, chords, text); err != nil {
			return err
		}
		if isAdded || s.becomes(ctx, e, isJustThat) {
			break
		}
	}
	holds := func(now desktop.Element) bool { // beside a prefix of the field's own, or beyond what is read of it
		return (want != "" && strings.Contains(letters(now.Text), want)) || isJustThat(now) || len([]rune(now.Text)) >= desktop.MaxText/2
	}
	if !s.becomes(ctx, e, holds) {
		return p.notTaken()
	}
	return nil
}

// letters leaves out what a field may add or drop as it is typed in: spaces, signs and case.
func letters(text string) string { return strings.Join(act.WordsIn(text), "") }

// enter gives a field the focus.
func (s *step) enter(ctx context.Context, e desktop.Element, said string) error {
	hasFocus := func() bool {
		now, _ := s.now(ctx, e)
		return now.Focused
	}
	if e.Focused || (e.Handle != nil && e.Handle.Focus(ctx) && look(ctx, effectTime/3, hasFocus)) {
		return nil
	}
	if err := s.click(ctx, e, plainClick); err != nil {
		return err
	}
	if !look(ctx, effectTime, hasFocus) {
		return replies.Say("fill.no_focus").Text("name", said).Err()
	}
	return nil
}

// waysToSelect gives the keys for what the text is to replace. Some dialogs keep Ctrl+A for themselves, and some fields Home and End.
func waysToSelect(e desktop.Element, p fillParams) [][]string {
	switch {
	case !e.Multiline:
		return [][]string{{"end", "shift+home"}, {"ctrl+a"}}
	case p.Replace:
		return [][]string{{"ctrl+a"}}
	}
	return [][]string{{"ctrl+end"}}
}

func (s *step) write(ctx context.Context, chords []string, text string) error {
	if text == "" {
		chords = append(chords, "delete")
	}
	for _, name := range chords {
		if err := s.press(ctx, name); err != nil {
			return err
		}
	}
	return s.typeOut(ctx, text)
}

func (s *step) press(ctx context.Context, name string) error {
	chord, _ := keys.Parse(name) // the names are this package's own
	return s.Press(ctx, chord)
}

func (s *step) typeOut(ctx context.Context, text string) error {
	ready := func() error { return desktop.Ready(ctx, s.Desktop, s.Window) }
	if err := ready(); err != nil {
		return err
	}
	if err := s.Recheck(); err != nil {
		return err
	}
	_, err := s.Desktop.Type(ctx, []rune(text), ready)
	return err
}

// fillBlind is for a label that was read in the pixels. A colon points to the field on its right.
func (s *step) fillBlind(ctx context.Context, label desktop.Element, p fillParams) error {
	if strings.HasSuffix(label.Name, ":") {
		label.Bounds = label.Bounds.Add(image.Pt(label.Bounds.Dx()/2+3*label.Bounds.Dy(), 0))
	}
	if err := s.click(ctx, label, plainClick); err != nil {
		return err
	}
	if focused, _ := s.Focus(ctx); focused.Role == desktop.Password {
		return errPasswordField
	}
	if err := s.typeOut(ctx, p.Text); err != nil {
		return err
	}
	isRead := func() bool {
		read, _ := s.recognise(ctx, s.Desktop, s.Window.Bounds, s.seen) // the label was just read in the same way
		return len(inPhrases(read, p.Text, false)) > 0
	}
	if !look(ctx, effectTime, isRead) {
		return replies.Say("fill.not_seen").Text("name", p.Field).Err()
	}
	return nil
}
