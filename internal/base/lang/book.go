package lang

import (
	"io/fs"
	"log/slog"
	"maps"
	"strconv"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
)

// Book is the replies of one package, in go-i18n's format.
type Book struct{ bundle func() *i18n.Bundle }

// NewBook reads replies.TAG.toml for each language, when a reply is first put into words.
func NewBook(files fs.FS) *Book {
	return newBook(files, beside("replies"))
}

func newBook(files fs.FS, path func(tag string) string) *Book {
	return &Book{sync.OnceValue(func() *i18n.Bundle {
		bundle := i18n.NewBundle(language.English)
		bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
		for _, l := range all {
			text, err := fs.ReadFile(files, path(l.Tag))
			if err == nil {
				bundle.MustParseMessageFileBytes(text, l.Tag+".toml")
			}
		}
		return bundle
	})}
}

// Say returns the reply with this id.
func (b *Book) Say(id string) *Message { return &Message{book: b, id: id} }

// Ask returns a reply that is a question, after which Jarvis listens for the answer.
func (b *Book) Ask(id string) *Message { return &Message{book: b, id: id, question: true} }

// Message is a reply that has no words yet: an id and its arguments. Its methods return changed copies.
type Message struct {
	book     *Book
	id       string
	args     map[string]Phrase
	count    *int
	cause    error
	question bool
	command  string
}

// With gives {{.name}} a value that is worded in the same language.
func (m *Message) With(name string, value Phrase) *Message {
	changed := *m
	changed.args = map[string]Phrase{}
	maps.Copy(changed.args, m.args)
	changed.args[name] = value
	return &changed
}

// Text gives {{.name}} a text that stays as it is.
func (m *Message) Text(name, value string) *Message { return m.With(name, Text(value)) }

// Int gives {{.name}} a number.
func (m *Message) Int(name string, value int) *Message { return m.Text(name, strconv.Itoa(value)) }

// Count gives {{.count}} the number that chooses between the reply's plural forms.
func (m *Message) Count(n int) *Message {
	changed := m.Int("count", n)
	changed.count = &n
	return changed
}

// Because gives {{.cause}} an error, which the message's own error wraps.
func (m *Message) Because(err error) *Message {
	changed := m.With("cause", Explain(err))
	changed.cause = err
	return changed
}

// OrRun adds the command that mends a fault. It is no part of the words, since only a terminal shows it.
func (m *Message) OrRun(command string) *Message {
	changed := *m
	changed.command = command
	return &changed
}

// In implements Phrase. A reply that the language lacks is in English.
func (m *Message) In(l *Language) string {
	if l == nil {
		l = English
	}
	data := map[string]string{}
	for name, value := range m.args {
		data[name] = value.In(l)
	}
	config := &i18n.LocalizeConfig{MessageID: m.id, TemplateData: data}
	if m.count != nil {
		config.PluralCount = *m.count
	}
	text, err := i18n.NewLocalizer(m.book.bundle(), l.Tag).Localize(config)
	if text == "" && err != nil {
		slog.Error("a reply has no words", "id", m.id, "error", err)
		return m.id
	}
	return text
}

// Asks implements Asker.
func (m *Message) Asks() bool { return m.question }

// Is reports whether a phrase is this reply, whatever its arguments.
func (m *Message) Is(p Phrase) bool {
	other, isMessage := p.(*Message)
	return isMessage && other.book == m.book && other.id == m.id
}

// Err returns the message as an error, whose own text is English.
func (m *Message) Err() error { return &fault{m} }
