package finder

import (
	"regexp"
	"slices"
	"strings"

	"jarvis/act/desktop"
	"jarvis/internal/base/spoken"
)

// description is one way to take what was said. "First name field" may be a name, or a kind with a name, or the first of those.
type description struct {
	name  []string
	roles []desktop.Role
	place int    // from 1, or last; 0 if none was said
	near  string // a text beside it, or "the second row"
	// isQualified says that near stood beside the name, with no word that tells so: "billing postcode", "remove milk".
	isQualified bool
	isOver      bool     // it comes before near
	sides       []string // of the window: "top", "left"
}

// isTelling reports whether all that was said is a word such as "filter", which is a name before it is a kind.
func (d description) isTelling() bool {
	return len(d.name) == 1 && wording.Telling.Has(d.name[0]) && d.roles == nil && d.place == 0 && d.near == "" && d.sides == nil
}

const last = -1

// quote stands for the quoted words while the rest is read.
const quote = "quotedname"

var quoted = regexp.MustCompile(`["“]([^"”]+)["”]|(?:^|\s)'([^']+)'`)

// possessive parts "Tom's priority" into the text beside a control and its name.
var possessive = regexp.MustCompile(`^(.+?\pL)['’]s (.+)$`)

// descriptions gives the most literal first.
func descriptions(said string) (all []description) {
	if at := quoted.FindStringSubmatchIndex(said); at != nil {
		name := wordsOf(said[max(at[2], at[4]):max(at[3], at[5])])
		for _, d := range descriptions(said[:at[0]] + " " + quote + " " + said[at[1]:]) {
			if slices.Equal(d.name, []string{quote}) {
				d.name = name
				all = append(all, d)
			}
		}
		if all != nil {
			return all
		}
	}
	tokens := tokensOf(said)
	if len(tokens) == 0 {
		return []description{{name: wordsOf(said)}}
	}
	if end := tokens[len(tokens)-1]; len(tokens) > 1 && wording.After.Has(end.Word) { // "Buy now", or "Buy, now"
		return append(withPlaces(tokens), descriptions(spoken.Joined(tokens[:len(tokens)-1]))...)
	}
	for _, opener := range wording.Openers.Items {
		if name, isSaid := strings.CutPrefix(spoken.Joined(tokens), opener+" "); isSaid {
			return descriptions(name)
		}
	}
	if rest, sides := withoutRegion(tokens); sides != nil {
		for _, d := range descriptions(spoken.Joined(rest)) {
			d.sides = sides
			all = append(all, d)
		}
		return append(withPlaces(tokens), all...)
	}
	if rowIn(tokens) != 0 { // "tick the last row"
		return append(withPlaces(tokens), description{roles: []desktop.Role{desktop.Checkbox}, near: spoken.Joined(tokens)})
	}
	for _, here := range wording.Here.Items {
		if before, after, isSaid := strings.Cut(spoken.Joined(tokens)+" ", " "+here+" "); isSaid {
			return append(withPlaces(tokens), descriptions(before+" "+after)...)
		}
	}
	all = withPlaces(tokens)
	if owned := possessive.FindStringSubmatch(said); owned != nil {
		for _, d := range withPlaces(tokensOf(owned[2])) {
			d.near = owned[1]
			all = append(all, d)
		}
	}
	if end := len(tokens) - 1; end > 0 && wording.Areas.Has(tokens[end].Word) { // "the Budget section"
		for _, d := range withPlaces(tokens[:end]) {
			if d.place == 0 && d.roles == nil {
				all = append(all, description{name: d.name, roles: Buttons})
			}
		}
	}
	return slices.Concat(all, withAnchors(tokens), qualified(tokens))
}

func withPlaces(tokens []spoken.Token) []description {
	all := withRoles(tokens)
	if n := wording.Before.Leading(tokens); n > 0 {
		tokens = tokens[n:]
		all = append(all, withRoles(tokens)...)
	}
	if n := wording.Looks.Leading(tokens); n > 0 { // without a word for its kind, "large print" is not "print"
		all = append(all, slices.DeleteFunc(withRoles(tokens[n:]), func(d description) bool { return d.roles == nil })...)
	}
	if len(tokens) > 1 && wording.Counted.Has(tokens[0].Word) && spoken.IsEnglishNumber(tokens[1:]) {
		all = append(all, description{name: wordsOf(spoken.Joined(tokens[1:])), roles: Buttons})
	}
	if place, n := leadingPlace(tokens); n > 0 {
		for _, d := range withRoles(tokens[n:]) {
			d.place = place
			all = append(all, d)
		}
	}
	return all
}

func leadingPlace(tokens []spoken.Token) (place, n int) {
	switch {
	case len(tokens) < 2:
		return 0, 0
	case wording.Last.Has(tokens[0].Word):
		return last, 1
	case wording.First.Has(tokens[0].Word):
		return 1, 1
	case wording.Places[tokens[0].Word] > 0:
		return wording.Places[tokens[0].Word], 1
	}
	return spoken.LeadingOrdinal(tokens)
}

func withRoles(tokens []spoken.Token) (all []description) {
	if len(tokens) == 0 {
		return nil
	}
	all = append(all, description{name: wordsOf(spoken.Joined(tokens))})
	const longestRole = 3
	for n := min(longestRole, len(tokens)); n > 0; n-- {
		if roles := rolesCalled()[spoken.Joined(tokens[len(tokens)-n:])]; roles != nil {
			name := tokens[:len(tokens)-n]
			all = append(all, description{name: wordsOf(spoken.Joined(name)), roles: roles})
			if len(name) > 1 && wording.Naming.Has(name[len(name)-1].Word) { // "naam wala field"
				all = append(all, description{name: wordsOf(spoken.Joined(name[:len(name)-1])), roles: roles})
			}
		}
		if roles := rolesCalled()[spoken.Joined(tokens[:n])]; roles != nil && n < len(tokens) {
			all = append(all, afterRole(roles, tokens[n:])...)
		}
	}
	return all
}

// afterRole reads the rest of "the button labelled OK" or of "link two".
func afterRole(roles []desktop.Role, rest []spoken.Token) (all []description) {
	for i := 0; i < len(rest) && i <= wording.Naming.Leading(rest); i++ {
		all = append(all, description{name: wordsOf(spoken.Joined(rest[i:])), roles: roles})
	}
	if n, isNumber := Number(spoken.Joined(rest)); isNumber {
		all = append(all, description{roles: roles, place: n})
	}
	return all
}

// WithoutRole gives "country" for "the country list".
func WithoutRole(said string) string {
	for _, d := range slices.Backward(withPlaces(tokensOf(said))) {
		if len(d.name) > 0 && d.place == 0 && d.roles != nil {
			return strings.Join(d.name, " ")
		}
	}
	return said
}

// IsOnlyARole reports whether a description has no name and no place, as "the list" has.
func IsOnlyARole(said string) bool {
	return slices.ContainsFunc(descriptions(said), func(d description) bool { return len(d.name) == 0 && d.place == 0 && d.near == "" })
}

// pictured adds to each description that names an icon by its picture one with what that stands for.
func pictured(all []description) []description {
	for _, d := range all {
		for meaning := range strings.FieldsSeq(wording.Pictures[strings.Join(d.name, " ")]) {
			d.name = []string{meaning}
			all = append(all, d)
		}
	}
	return all
}
