// Package finder picks the controls that a description means, by their names, roles, order and the texts beside them.
package finder

import (
	"image"
	"slices"
	"strings"

	"jarvis/act/desktop"
)

// Kind is the roles that a deed can be done to. Nil is any.
type Kind []desktop.Role

// The kinds.
var (
	Anything Kind
	Fields   = Kind{desktop.Field, desktop.Password, desktop.Slider, desktop.Choice}
	Boxes    = Kind{desktop.Checkbox, desktop.Switch, desktop.Option}
	Lists    = Kind{desktop.Choice, desktop.Menu}
	Buttons  = Kind{desktop.PushButton}
	// clickable are what people call by each other's names, as they look alike.
	clickable = Kind{
		desktop.PushButton, desktop.Switch, desktop.Link, desktop.Tab, desktop.Menu, desktop.MenuItem,
		desktop.Item, desktop.Column, desktop.Label,
	}
)

// longField is what the words for a field of several lines stand for.
const longField desktop.Role = "long field"

// Has reports whether a role is of the kind.
func (k Kind) Has(role desktop.Role) bool { return k == nil || slices.Contains(k, role) }

// Match is the elements that fit best, in reading order.
type Match struct {
	Elements []desktop.Element
	Grade    Grade
	// Partial says that what is out of view could change it, as it could which is the last.
	Partial bool
	// IsQualified says that some of the words are not of its name, but of a text near it.
	IsQualified bool

	rank int
}

// candidate is an element with the names that it goes by.
type candidate struct {
	desktop.Element
	index    int
	own      []name
	beside   []name
	isAround bool // it is a browser's own, around a page
}

// Scene is a window's elements, in the order of its tree.
type Scene struct{ all []candidate }

// In makes a scene.
func In(elements []desktop.Element) Scene {
	var s Scene
	labels := allLabels(elements)
	hasPage := slices.ContainsFunc(elements, func(e desktop.Element) bool { return e.InPage })
	for i, e := range elements {
		c := candidate{Element: e, index: i, own: append(forms(e.Name), forms(e.Hint)...), isAround: hasPage && !e.InPage}
		for _, label := range labels[i] {
			c.beside = append(c.beside, forms(elements[label].Name)...)
		}
		if i > 0 && isButtonOf(elements[i-1], e) {
			c.beside = append(c.beside, name{words: wordsOf(elements[i-1].Name), atBest: Part})
		}
		if heading, isInColumn := headingOf(e, elements[:i]); isInColumn {
			c.beside = append(c.beside, name{words: wordsOf(heading.Name), atBest: Alike})
		}
		if e.InParts {
			c.beside = append(c.beside, name{words: wording.InParts.Items, atBest: Part})
		}
		s.all = append(s.all, c)
	}
	return s
}

// Find gives what a description means among the elements of a kind.
func (s Scene) Find(said string, kind Kind) Match {
	all := descriptions(said)
	if i := slices.IndexFunc(all, description.isTelling); i >= 0 {
		if m := s.find(all[i], kind); m.Grade >= Part && m.Elements[0].Role != desktop.Label {
			return m
		}
	}
	return s.best(all, kind)
}

// FindNear is Find for what stands beside a text, or after it.
func (s Scene) FindNear(said, text string) Match {
	all := descriptions(said)
	for i := range all {
		all[i].near = text
	}
	if box := s.best(all, Boxes); box.Grade >= Alike { // before the heading of its column
		return box
	}
	return s.best(all, Anything)
}

func (s Scene) best(all []description, kind Kind) (best Match) {
	for _, d := range pictured(all) {
		if m := s.find(d, kind); m.Grade > best.Grade || (m.Grade == best.Grade && m.rank > best.rank) {
			best = m
		}
	}
	return best
}

type scored struct {
	candidate
	grade Grade
	rank  int // among those of its grade
}

func (s Scene) find(d description, kind Kind) Match {
	var fitting []scored
	for _, c := range s.all {
		if grade, rank := d.fit(c, kind); grade > None {
			fitting = append(fitting, scored{candidate: c, grade: grade, rank: rank})
		}
	}
	found := withoutTwins(bestOf(fitting))
	if len(found) > 0 && d.place > len(found) { // "Download" and "Download report" are both download links
		found = withoutTwins(slices.DeleteFunc(fitting, func(c scored) bool { return c.grade < Part || c.rank != found[0].rank }))
	}
	found = slices.Concat(Rows(found, func(c scored) image.Rectangle { return c.Bounds })...)
	if d.near != "" {
		found = s.nearest(found, d)
	}
	if found = atPlace(onSides(found, d), d.place); len(found) == 0 {
		return Match{}
	}
	m := Match{Grade: found[0].grade, Partial: d.place == last || d.isInRow()}
	if d.isQualified {
		m.Grade, m.IsQualified = min(m.Grade, Part), true
	}
	if found[0].Role != desktop.Label {
		m.rank = 1
	}
	for _, c := range found {
		m.Elements = append(m.Elements, c.Element)
	}
	return m
}

func bestOf(all []scored) (best []scored) {
	for _, c := range all {
		switch {
		case best == nil || c.grade > best[0].grade || (c.grade == best[0].grade && c.rank > best[0].rank):
			best = []scored{c}
		case c.grade == best[0].grade && c.rank == best[0].rank:
			best = append(best, c)
		}
	}
	return best
}

// withoutTwins keeps the innermost of those that are one thing on the screen, as a list's item and the link in it are.
func withoutTwins(all []scored) (kept []scored) {
	for _, c := range all {
		if n := len(kept); n > 0 && isTwin(kept[n-1].Element, c.Element) {
			kept = kept[:n-1]
		}
		kept = append(kept, c)
	}
	return kept
}

func isTwin(outer, inner desktop.Element) bool {
	return outer.Name == inner.Name && !outer.Hidden && desktop.Centre(inner.Bounds).In(outer.Bounds)
}

// fit ranks a control above a text, a page's dialog above the page, the role that was said above a kindred one, and a page above its
// browser.
func (d description) fit(c candidate, kind Kind) (grade Grade, rank int) {
	hasRole := slices.Contains(d.roles, c.Role) || (c.Multiline && slices.Contains(d.roles, longField))
	isKindred := len(d.name) > 0 && clickable.Has(c.Role) && slices.ContainsFunc(d.roles, clickable.Has)
	if !kind.Has(c.Role) || (d.roles != nil && !hasRole && !isKindred) {
		return None, 0
	}
	isOwn := true
	if grade = gradeOf(d.name, c.own, c.Role); len(d.name) == 0 {
		grade = Whole
	}
	if c.Name == "" || kind != nil || hasRole || c.Role == desktop.Choice {
		if beside := gradeOf(d.name, c.beside, c.Role); beside > grade {
			grade, isOwn = beside, false
		}
	}
	if c.isAround && clickable.Has(c.Role) && grade < Alike && !opensWith(c.own, d.name[0]) { // "search" is not "Tab search"
		return None, 0
	}
	if d.isQualified && (c.Role == desktop.Label || c.Role == desktop.Item || grade < Part || (clickable.Has(c.Role) && grade < Alike)) {
		return None, 0
	}
	for _, holds := range []bool{c.Role != desktop.Label, c.InDialog, hasRole, c.InPage, isOwn, !c.Disabled} {
		if rank *= 2; holds {
			rank++
		}
	}
	return grade, rank
}

// Bare is a name that a description may hold, with the place that is then meant among the texts that read so.
type Bare struct {
	Name  string
	place int
}

// BareNames are for a search in pixels, which know no roles. The most literal is the first.
func BareNames(said string) []Bare {
	all := []Bare{{Name: said}}
	for _, d := range descriptions(said) {
		if len(d.name) > 0 && d.near == "" {
			all = append(all, Bare{Name: strings.Join(d.name, " "), place: d.place})
		}
	}
	return all
}

// Among keeps the one that its place means, if it has a place.
func (b Bare) Among(found []desktop.Element) []desktop.Element { return atPlace(found, b.place) }

func atPlace[T any](all []T, place int) []T {
	switch {
	case len(all) == 0 || place > len(all):
		return nil
	case place == last:
		return all[len(all)-1:]
	case place > 0:
		return all[place-1 : place]
	}
	return all
}
