package config

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pelletier/go-toml/v2/unstable"

	"jarvis/internal/base/atomicfile"
)

// Value is what a setting can hold.
type Value interface {
	string | int | float64 | bool | []string
}

// lock keeps the page, the menu, a tool and any number of commands from undoing each other's changes. Where no lock can be
// made, the file cannot be written either.
func lock(path string) (unlock func()) {
	file := flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"))
	_ = file.Lock()
	return func() { file.Close() }
}

// Set changes one setting, such as "speak.muted", and keeps the rest of the file with its comments. A value that
// would not load is refused.
func Set[V Value](path, key string, value V) error {
	return edit(path, func(doc document) document { return doc.set(key, literal(value)) })
}

// SetTable is Set for a table of texts, such as "dictate.replace", in whichever form the file has it.
func SetTable(path, key string, table map[string]string) error {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(table)) {
		pairs = append(pairs, literal(name)+" = "+literal(table[name]))
	}
	return edit(path, func(doc document) document {
		return doc.withoutLinesOf(key).set(key, "{ "+strings.Join(pairs, ", ")+" }")
	})
}

// literal uses JSON, which writes these types as TOML does.
func literal[V Value](value V) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return "nan"
	}
	return strings.TrimSpace(text.String())
}

func edit(path string, change func(document) document) error {
	defer lock(path)()
	doc, _, err := read(path)
	if err != nil {
		return err
	}
	doc = change(doc)
	changed, err := doc.decode(path)
	if problems := changed.problems(); changed.Version != 0 && len(problems) > 0 {
		return ValueError{Key: problems[0].key, Problem: problems[0].message}
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(path, doc)
}

// document is the text of a settings file.
type document []byte

// entry is a section's header or a setting. A setting spans from its key to the end of its value.
type entry struct {
	key        string
	header     bool
	inline     bool // its value is a table in braces, whose settings follow it
	line       int
	start, end int
}

// entries lists what the file sets, and whether all of it could be read.
func (d document) entries() ([]entry, bool) {
	var entries []entry
	var section []string
	var parser unstable.Parser
	for parser.Reset(d); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			entries = append(entries, d.settings(section, node)...)
			continue
		}
		var header entry
		header, section = d.entryOf(nil, node)
		header.header = true
		entries = append(entries, header)
	}
	return entries, parser.Error() == nil
}

// settings gives a setting, and after it those inside its braces.
func (d document) settings(section []string, node *unstable.Node) []entry {
	e, parts := d.entryOf(section, node)
	e.inline = node.Value().Kind == unstable.InlineTable
	entries := []entry{e}
	for inner := node.Value().Children(); e.inline && inner.Next(); {
		if inner.Node().Kind == unstable.KeyValue {
			entries = append(entries, d.settings(parts, inner.Node())...)
		}
	}
	return entries
}

func (d document) entryOf(section []string, node *unstable.Node) (e entry, parts []string) {
	parts = slices.Clone(section)
	for key := node.Key(); key.Next(); {
		if len(parts) == len(section) {
			e.start = int(key.Node().Raw.Offset)
		}
		parts = append(parts, string(key.Node().Data))
	}
	e.key, e.end = strings.ToLower(strings.Join(parts, ".")), int(node.Raw.Offset+node.Raw.Length)
	e.line = 1 + bytes.Count(d[:e.start], []byte("\n"))
	return e, parts
}

// place names the file, and the line of a setting if the file has it.
func (d document) place(path, key string) string {
	entries, _ := d.entries()
	for _, e := range entries {
		if e.key == strings.ToLower(key) || (!e.header && strings.HasPrefix(key, e.key+".")) {
			return fmt.Sprintf("%s line %d", path, e.line)
		}
	}
	return path
}

// withoutLinesOf cuts out a table that is written with a header or with dotted keys. One in braces stays.
func (d document) withoutLinesOf(table string) document {
	entries, _ := d.entries()
	if slices.ContainsFunc(entries, func(e entry) bool { return e.inline && e.key == table }) {
		return d
	}
	for _, e := range slices.Backward(entries) {
		switch {
		case e.key == table:
			e.start, e.end = bytes.LastIndexByte(d[:e.start], '['), e.start+bytes.IndexByte(d[e.start:], ']')+1
		case !strings.HasPrefix(e.key, table+"."):
			continue
		}
		d = slices.Concat(d[:e.start], d[e.end:])
	}
	return d
}

// set writes a setting over its old value, else over its commented default, else at the top of its section.
func (d document) set(key, literal string) document {
	newline := "\n"
	if bytes.Contains(d, []byte("\r\n")) {
		newline = "\r\n"
	}
	splice := func(from, to int, text string) document { return slices.Concat(d[:from], []byte(text), d[to:]) }
	entries, _ := d.entries()
	if i := slices.IndexFunc(entries, func(e entry) bool { return e.key == key }); i >= 0 {
		e := entries[i]
		return splice(e.start+bytes.IndexByte(d[e.start:], '=')+1, e.end, " "+literal)
	}
	section, name, nested := strings.Cut(key, ".")
	if !nested {
		return splice(0, 0, key+" = "+literal+newline)
	}
	setting := name + " = " + literal
	if i := slices.IndexFunc(entries, func(e entry) bool { return e.inline && e.key == section }); i >= 0 {
		inside := entries[i].start + bytes.IndexByte(d[entries[i].start:], '{') + 1
		if i+1 < len(entries) && entries[i+1].start < entries[i].end {
			return splice(inside, inside, " "+setting+",")
		}
		return splice(inside, inside, " "+setting+" ")
	}
	i := slices.IndexFunc(entries, func(e entry) bool { return e.header && e.key == section })
	dotted := slices.IndexFunc(entries, func(e entry) bool { return !e.header && strings.HasPrefix(e.key, section+".") })
	if i < 0 && dotted >= 0 { // TOML allows no header after such a key
		return splice(entries[dotted].start, entries[dotted].start, section+"."+setting+newline)
	}
	if i < 0 {
		return splice(len(d), len(d), newline+"["+section+"]"+newline+setting+newline)
	}
	from, to := entries[i].start, len(d)
	if next := slices.IndexFunc(entries[i+1:], func(e entry) bool { return e.header }); next >= 0 {
		to = entries[i+1+next].start
	}
	if at := regexp.MustCompile(`(?m)^# ` + regexp.QuoteMeta(name) + ` = [^\r\n]*`).FindIndex(d[from:to]); at != nil {
		return splice(from+at[0], from+at[1], setting)
	}
	end := len(d)
	if n := bytes.IndexAny(d[from:], "\r\n"); n >= 0 {
		end = from + n
	}
	return splice(end, end, newline+setting)
}
