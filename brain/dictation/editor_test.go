package dictation

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"jarvis/internal/base/writing"
)

// paper is a Place in memory.
type paper struct {
	writing.Field
	isBlind bool
}

func (p *paper) Read(context.Context) writing.Field {
	if p.isBlind {
		return writing.Field{}
	}
	f := p.Field
	f.IsRead, f.HasCaret = true, true
	return f
}

func (p *paper) Select(_ context.Context, _ writing.Field, from, to int) error {
	p.From, p.To = from, to
	return nil
}

func (p *paper) Type(_ context.Context, text string) error {
	p.Text = slices.Concat(p.Text[:p.From], []rune(text), p.Text[p.To:])
	p.From += len([]rune(text))
	p.To = p.From
	return nil
}

func (p *paper) Press(ctx context.Context, keys string) error {
	if keys == "backspace" {
		return p.Type(ctx, "")
	}
	return p.Select(ctx, p.Field, len(p.Text), len(p.Text))
}

func dictate(t *testing.T, e *Editor, pieces string) (err error) {
	for piece := range strings.SplitSeq(pieces, "|") {
		_, fault := e.Add(t.Context(), piece)
		err = errors.Join(err, fault)
	}
	return err
}

func editorOn(p *paper) *Editor { return &Editor{Place: p, Style: StyleOf(nil, true), Last: &Last{}} }

func TestATextIsTidiedAndCorrected(t *testing.T) {
	t.Parallel()
	for pieces, want := range map[string]string{
		"We sold 20, er, 25 units.":                                       "We sold 25 units.",
		"The parcel weighs 3, uh, 4 kilos.":                               "The parcel weighs 3, 4 kilos.",
		"Can you you you check it?":                                       "Can you check it?",
		"Meet on Tuesday, no, sorry, Wednesday.":                          "Meet on Wednesday.",
		"We meet on Tuesday.|No, sorry, Wednesday.":                       "We meet on Wednesday.",
		"Meet on Tuesday, no, Wednesday.|As I said it.":                   "Meet on Tuesday, no, Wednesday.",
		"Um, I I think the, uh, the bus is late.":                         "I think the bus is late.",
		"I looked in the box, no letters yet.":                            "I looked in the box, no letters yet.",
		"It is full in the lobby, so wait outside.":                       "It is full in the lobby, so wait outside.",
		"It is late.|No, I mean it.":                                      "It is late. No, I mean it.",
		"Are you free tomorrow.|Question mark.":                           "Are you free tomorrow?",
		"One café.|Two.|Scratch that.|Three.":                             "One café. Three.",
		"A red cat sat.|It slept.|Replace red with black.|The end.":       "A black cat sat. It slept. The end.",
		"A red cat.|Select red.|Very big.|Go to the end of the line.|So.": "A very big cat. So.",
		"See example.com now. It is new!|Delete the last sentence.":       "See example.com now.",
		"I read war and peace.|Select war and peace.|Capitalise that.":    "I read War And Peace.",
		"Ask Eva.|Replace Eva with spell capital A O I F E.":              "Ask Aoife.",
		"Hello.|Select your seat.|Spell it out for the children.":         "Hello. Select your seat. Spell it out for the children.",
		"I said scratch that to him.":                                     "I said scratch that to him.",
	} {
		p := &paper{}
		if err := dictate(t, editorOn(p), pieces); err != nil || string(p.Text) != want {
			t.Errorf("%q gives %q, %v", pieces, string(p.Text), err)
		}
	}
}

func TestATextThatHasChangedOrCannotBeReadIsLeftAlone(t *testing.T) {
	t.Parallel()
	p := &paper{}
	e := editorOn(p)
	dictate(t, e, "Pay ten.")
	p.Text[4] = 'm'
	if err := dictate(t, e, "Scratch that."); !errors.Is(err, errChanged) || string(p.Text) != "Pay men." {
		t.Errorf("%q, %v", string(p.Text), err)
	}
	p = &paper{isBlind: true}
	if err := dictate(t, editorOn(p), "One.|Two.|Scratch that."); !errors.Is(err, errUnread) || string(p.Text) != "One. Two." {
		t.Errorf("%q, %v", string(p.Text), err)
	}
}

func TestAMisheardNameIsOfferedAndLearnt(t *testing.T) {
	t.Parallel()
	e := editorOn(&paper{})
	var told []string
	e.Offer = func(word string) { told = append(told, word+"?") }
	e.Learn = func(word string) error {
		told = append(told, word)
		return nil
	}
	dictate(t, e, "Ask Mira on Monday.|Replace Monday with June.|Replace Mira with Meera.|Learn that.")
	if !slices.Equal(told, []string{"Meera?", "Meera"}) {
		t.Errorf("got %q", told)
	}
}
