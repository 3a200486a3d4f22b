package lang

import (
	"io/fs"
	"regexp"
	"strings"
)

// Merge decodes a file of every language's folder into one value, since people mix languages within a sentence.
// Tables gather their keys, and so do fields of the types below.
func Merge[T any](name string) T {
	return merge[T](folders, inFolder(name))
}

// MergeFrom is Merge for files that lie beside some code, as NAME.TAG.toml.
func MergeFrom[T any](files fs.FS, name string) T {
	return merge[T](files, beside(name))
}

func merge[T any](files fs.FS, path func(tag string) string) (merged T) {
	for _, l := range all {
		decode(files, path(l.Tag), &merged)
	}
	return merged
}

// List is wordings, which a file parts by "|".
type List struct{ Items []string }

// UnmarshalText adds to the list.
func (l *List) UnmarshalText(text []byte) error {
	for item := range strings.SplitSeq(string(text), "|") {
		l.Items = append(l.Items, strings.TrimSpace(item))
	}
	return nil
}

// Pattern is a part of a regular expression, which matches the wording of any language.
type Pattern struct{ choices []string }

var lineBreak = regexp.MustCompile(`\s*\n\s*`)

// UnmarshalText adds a choice, in which line breaks do not count.
func (p *Pattern) UnmarshalText(text []byte) error {
	p.choices = append(p.choices, lineBreak.ReplaceAllString(strings.TrimSpace(string(text)), ""))
	return nil
}

// String gives the choices as one group.
func (p Pattern) String() string { return "(?:" + strings.Join(p.choices, "|") + ")" }
