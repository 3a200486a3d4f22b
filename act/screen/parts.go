package screen

import (
	"context"
	"regexp"
	"strings"
	"unicode"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/wall"
)

// asShown is digits that are meant in the field's own order: "03/05/1990".
var asShown = regexp.MustCompile(`^\d{1,2}([ ./-]+\d+)*$`)

// fillParts fills a field for a date or a time.
func (s *step) fillParts(ctx context.Context, e desktop.Element, p fillParams) error {
	moment, isSaid := spoken.ParseMoment(p.Text, wall.Now())
	if isSaid && e.Handle != nil && !asShown.MatchString(p.Text) {
		parts := e.Handle.Options(ctx)
		if keys := keysFor(moment, parts); keys != nil {
			return s.fillEachPart(ctx, parts, keys, p)
		}
	}
	if strings.ContainsFunc(p.Text, unicode.IsLetter) {
		return replies.Say("fill.digits").Text("name", p.Field).Err()
	}
	return s.fillInOrder(ctx, e, p)
}

// keysFor gives what each part takes, or nothing if one is unknown or was not said.
func keysFor(m spoken.Moment, parts []desktop.Element) (keys []string) {
	var layouts []string
	hours := "15"
	for _, part := range parts {
		first, _, _ := strings.Cut(strings.ToLower(part.Name), " ")
		layout := wording.Parts[first]
		if layouts = append(layouts, layout); layout == "PM" {
			hours = "03"
		}
	}
	for _, layout := range layouts {
		switch layout {
		case "2006", "01", "02":
			if !m.HasDay {
				return nil
			}
		case "15", "04", "05", "PM":
			if !m.HasClock {
				return nil
			}
		default:
			return nil
		}
		keys = append(keys, strings.TrimSuffix(m.At.Format(strings.Replace(layout, "15", hours, 1)), "M"))
	}
	return keys
}

func (s *step) fillEachPart(ctx context.Context, parts []desktop.Element, keys []string, p fillParams) error {
	for i, part := range parts {
		part, _ = s.now(ctx, part) // the one before it may have passed the focus on
		if err := s.enter(ctx, part, p.Field); err != nil {
			return err
		}
		if err := s.typeOut(ctx, keys[i]); err != nil {
			return err
		}
		hasThem := func(now desktop.Element) bool {
			return strings.TrimLeft(now.Text, "0") == strings.TrimLeft(keys[i], "0")
		}
		if isNumber := unicode.IsDigit(rune(keys[i][0])); isNumber && !s.becomes(ctx, part, hasThem) {
			return p.notTaken()
		}
	}
	return nil
}

// fillInOrder starts at the first part. Each leads on to the next once it is full.
func (s *step) fillInOrder(ctx context.Context, e desktop.Element, p fillParams) error {
	first := e
	first.Bounds.Max.X = e.Bounds.Min.X + e.Bounds.Dy()
	if err := s.click(ctx, first, plainClick); err != nil {
		return err
	}
	hasLeftOthers := func() bool { // the part that has the focus is no element of its own
		focused, _ := s.Focus(ctx)
		return focused.Bounds.In(e.Bounds)
	}
	if !look(ctx, effectTime, hasLeftOthers) {
		return replies.Say("fill.no_focus").Text("name", p.Field).Err()
	}
	var digits string
	for _, part := range act.WordsIn(p.Text) {
		digits += strings.Repeat("0", len(part)%2) + part
	}
	return s.typeOut(ctx, digits)
}
