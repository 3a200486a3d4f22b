// Package lang holds the languages, each a folder of data, and puts values into their words.
package lang

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

//go:embed */*.toml
var folders embed.FS

// Language is one of the folders, as its language.toml describes it.
type Language struct {
	Tag string `toml:"-"` // BCP 47, which names its folder and its files
	// Name is how a persona's file asks for it.
	Name string
	// Instruction has a model answer in it.
	Instruction string
	// Folded says that it has no fixed spelling, so its words are compared by their sound.
	Folded bool
}

const english = "en"

var all = load()

// English is what the model, scripts and the log read, and stands in for a reply that a language lacks.
var English = all[0]

// All lists the languages, with English first.
func All() []*Language { return slices.Clone(all) }

// Named finds a language by its name or its tag. It gives English for any other.
func Named(name string) *Language {
	for _, l := range all {
		if strings.EqualFold(l.Name, name) || strings.EqualFold(l.Tag, name) {
			return l
		}
	}
	return English
}

func load() []*Language {
	tags := []string{english}
	entries, _ := folders.ReadDir(".") // an embedded folder is always there
	for _, entry := range entries {
		if entry.Name() != english {
			tags = append(tags, entry.Name())
		}
	}
	var languages []*Language
	for _, tag := range tags {
		l := &Language{Tag: tag}
		decode(folders, tag+"/language.toml", l)
		languages = append(languages, l)
	}
	return languages
}

// Data is the content of one language's file.
type Data[T any] struct {
	Language *Language
	Content  T
}

// Read decodes the file of this name in the folder of each language that has one, English first.
func Read[T any](name string) []Data[T] {
	return read[T](folders, inFolder(name))
}

// ReadFrom is Read for files that lie beside some code, as NAME.TAG.toml.
func ReadFrom[T any](files fs.FS, name string) []Data[T] {
	return read[T](files, beside(name))
}

func inFolder(name string) func(tag string) string {
	return func(tag string) string { return tag + "/" + name + ".toml" }
}

func beside(name string) func(tag string) string {
	return func(tag string) string { return name + "." + tag + ".toml" }
}

func read[T any](files fs.FS, path func(tag string) string) (data []Data[T]) {
	for _, l := range all {
		var content T
		if decode(files, path(l.Tag), &content) {
			data = append(data, Data[T]{l, content})
		}
	}
	return data
}

// decode panics for a faulty file, since all of them are built in and every test reads them.
func decode[T any](files fs.FS, path string, into *T) (found bool) {
	text, err := fs.ReadFile(files, path)
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	if err == nil {
		err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(into)
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		panic(fmt.Sprintf("%s:\n%s", path, unknown.String()))
	}
	if err != nil {
		panic(fmt.Sprintf("%s: %v", path, err))
	}
	return true
}
