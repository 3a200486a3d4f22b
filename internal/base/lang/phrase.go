package lang

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var replies = newBook(folders, inFolder("replies"))

// Phrase is a value that can be put into the words of any language. A nil language is English.
type Phrase interface{ In(l *Language) string }

// Asker is a phrase that may be a question.
type Asker interface{ Asks() bool }

// Asks reports whether a phrase ends in a question.
func Asks(p Phrase) bool {
	asker, may := p.(Asker)
	return may && asker.Asks()
}

// Text is the same in every language: a name, a path, or what somebody wrote.
type Text string

// In implements Phrase.
func (t Text) In(*Language) string { return string(t) }

// Texts makes a phrase of each text.
func Texts(texts []string) (phrases []Phrase) {
	for _, text := range texts {
		phrases = append(phrases, Text(text))
	}
	return phrases
}

// Join puts a separator between the phrases that are not nil or empty.
func Join(separator string, parts ...Phrase) Phrase {
	return &joined{separator, slices.DeleteFunc(slices.Clone(parts), func(p Phrase) bool { return p == nil })}
}

type joined struct {
	separator string
	parts     []Phrase
}

func (j *joined) In(l *Language) string {
	var texts []string
	for _, part := range j.parts {
		if text := part.In(l); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, j.separator)
}

func (j *joined) Asks() bool { return len(j.parts) > 0 && Asks(j.parts[len(j.parts)-1]) }

// Shaped is a phrase whose words pass through a function, which may shorten them, say.
func Shaped(p Phrase, shape func(text string) string) Phrase { return &shaped{p, shape} }

type shaped struct {
	inner Phrase
	shape func(string) string
}

func (s *shaped) In(l *Language) string { return s.shape(s.inner.In(l)) }
func (s *shaped) Asks() bool            { return Asks(s.inner) }

// Sentence gives a phrase a capital and a full stop.
func Sentence(p Phrase) Phrase { return Shaped(p, sentence) }

func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	if !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// And lists items as in speech: "a, b and c".
func And(items ...Phrase) Phrase { return list(replies.Say("and"), items) }

// Or lists choices: "a, b or c".
func Or(items ...Phrase) Phrase { return list(replies.Say("or"), items) }

func list(pair *Message, items []Phrase) Phrase {
	if len(items) < 2 {
		return Join("", items...)
	}
	last := len(items) - 1
	return pair.With("first", Join(", ", items[:last]...)).With("last", items[last])
}

// Some lists the first few items, and counts the rest.
func Some(items []Phrase, most int) Phrase {
	if len(items) > most {
		items = append(items[:most:most], replies.Say("more").Int("rest", len(items)-most))
	}
	return And(items...)
}
