package main

import (
	"slices"
	"strings"

	"jarvis/brain/reflex"
	"jarvis/brain/reflex/classify"
	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

type trainer struct {
	commands *reflex.Reflex
	vectors  *vectors
	rows     []row
}

// fewest is how many rows a label needs to be a class of its own. A linear model cannot draw one line around all that is "other".
const fewest = 30

// lesser is how likely a label's further intents are taken to be, beside its first.
const lesser = 0.2

// evenly are the labels that cover their intents alike.
var evenly = spoken.Words("datetime_query change_volume audio_volume_other todo_list_update shopping_list_update calendar_update")

// overasking are the labels of requests that ask more of a tool than it can do. It is their spare words that rule them out.
var overasking = spoken.Words("UNSUPPORTED_TIMER UNSUPPORTED_ALARM")

// example says what the classifier is to learn of a row. Where a label allows several intents, it chooses among them itself.
func (r row) example(sizes map[string]int, commands *reflex.Reflex) classify.Example {
	switch {
	case r.Expect != "" && (r.Expect != other || r.fold == always):
		return classify.Example{Intent: r.Expect}
	case slices.Contains(r.right, r.label()):
		return classify.Example{Intent: r.label()}
	case len(r.right) == 0 && overasking[r.label()]:
		return classify.Example{Intent: other + " " + r.label(), Also: map[string]float32{r.tolerated[0]: 1}}
	case len(r.right) == 0 && sizes[r.label()] >= fewest:
		return classify.Example{Intent: other + " " + r.label()}
	case len(r.right) == 0:
		return classify.Example{Intent: other}
	}
	first := 0
	if len(r.right) > 1 { // "remind me of the meeting" is labelled as an event, and can only be a reminder
		first = max(0, slices.IndexFunc(r.right, func(intent string) bool { return !commands.RulesOut(intent, r.Text) }))
	}
	e := classify.Example{Intent: r.right[first], Also: map[string]float32{}}
	for _, intent := range slices.Delete(slices.Clone(r.right), first, first+1) {
		if e.Also[intent] = lesser; evenly[r.label()] {
			e.Also[intent] = 1
		}
	}
	return e
}

// slotRoles gives the sets' slots their roles. The words of any other stand around the slots.
var slotRoles = map[ability.Role]spoken.Set{
	ability.When: spoken.Words(`date_time date_time_new date_time_recurring recurring_date_time recurring_date_time_new period duration
		date time timeofday general_frequency`),
	ability.Place: spoken.Words("location place_name time_zone"),
	ability.Text: spoken.Words(`todo todo_new event_name person relation song_name artist_name music_genre playlist_name podcast_name
		audiobook_name radio_name music_artist_name music_track_title music_album_title music_playlist_title music_radio_id news_topic`),
	ability.Name:   spoken.Words("alarm_name timer_name list_name"),
	ability.Aspect: spoken.Words("weather_attribute weather_descriptor"),
}

// hasSlots reports whether its makers have marked its slots, which may be none.
func (r row) hasSlots() bool { return r.fold != always && !strings.HasPrefix(r.Source, "clinc150/") }

// tagged gives each word of the row its labelled role. An alarm that is named by its time has that as its role.
func (r row) tagged(intent string) classify.Tagged {
	s := spoken.Tokenise(r.Text)
	e := classify.Tagged{Intent: intent, Tokens: s.Tokens, Roles: make([]ability.Role, len(s.Tokens))}
	timed := spoken.MarkTimes(s.Tokens, anyDay)
	for role := range ability.Roles {
		for _, span := range r.spans(role) {
			for i := span.from; i < span.to; i++ {
				if e.Roles[i] = role; role == ability.Name && timed[i] {
					e.Roles[i] = ability.When
				}
			}
		}
	}
	return e
}

type span struct{ from, to int }

// spans finds the tokens of the slots that have a role.
func (r row) spans(role ability.Role) (spans []span) {
	tokens := spoken.Tokenise(r.Text).Tokens
	for name, texts := range r.Slots {
		for _, text := range texts {
			want := spoken.Tokenise(text).Tokens
			for from := 0; slotRoles[role][name] && from+len(want) <= len(tokens); from++ {
				if spoken.Joined(tokens[from:from+len(want)]) == spoken.Joined(want) {
					spans = append(spans, span{from: from, to: from + len(want)})
					break
				}
			}
		}
	}
	return spans
}

var nouns = strings.NewReplacer("alarm", "reminder", "reminder", "alarm")

// twins says of reminders what the rows say of listing, changing or cancelling alarms, and the other way round.
func (t *trainer) twins(rows []row, examples []classify.Example) (twins []classify.Example) {
	for i, r := range rows {
		plain, intent := t.commands.Plain(r.Text), examples[i].Intent
		thing, deed, _ := strings.Cut(intent, ".")
		isTwin := nouns.Replace(thing) != thing && strings.Contains(plain, thing) && !strings.Contains(plain, nouns.Replace(thing))
		if isTwin && (deed == "list" || deed == "change" || deed == "cancel") {
			twins = append(twins, classify.Example{Intent: nouns.Replace(intent), Features: t.vectors.features(nouns.Replace(plain))})
		}
	}
	return twins
}

// fit learns from all the rows but those of some folds.
func (t *trainer) fit(without ...int) *classify.Model {
	rows := slices.DeleteFunc(slices.Clone(t.rows), func(r row) bool { return slices.Contains(without, r.fold) })
	sizes := map[string]int{}
	for _, r := range t.rows {
		sizes[r.label()]++
	}
	var examples []classify.Example
	for _, r := range rows {
		e := r.example(sizes, t.commands)
		e.Features = t.vectors.features(t.commands.Plain(r.Text))
		examples = append(examples, e)
	}
	m := classify.Fit(append(examples, t.twins(rows, examples)...))

	var marked, unmarked []classify.Tagged
	for i, r := range rows {
		intent := examples[i].Intent
		if guess := m.Guess(examples[i].Features).Intent; examples[i].Also[guess] > 0 && !overasking[r.label()] {
			intent = guess
		}
		if r.hasSlots() {
			marked = append(marked, r.tagged(intent))
		} else {
			unmarked = append(unmarked, r.tagged(intent))
		}
	}
	m.Tagger = classify.FitTagger(slices.DeleteFunc(slices.Clone(marked), func(e classify.Tagged) bool {
		return strings.HasPrefix(e.Intent, other) && !slices.Contains(e.Roles, ability.Place) // the others teach it the names of places
	}))
	for i, e := range unmarked {
		unmarked[i].Roles = m.Tagger.Tag(e.Intent, e.Tokens)
	}
	m.Idle = classify.IdleWords(append(marked, unmarked...))
	return m
}
