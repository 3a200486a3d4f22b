package config

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2/unstable"

	"jarvis/internal/base/atomicfile"
)

// Value is what a setting can hold.
type Value interface {
	string | int | float64 | bool | []string
}

// editing keeps the page, the menu and a tool from undoing each other's changes.
var editing sync.Mutex

// Set changes one setting, such as "speak.muted", and keeps the rest of the file with its comments. A value that
// would not load is refused.
func Set[V Value](path, key string, value V) error {
	editing.Lock()
	defer editing.Unlock()
	doc, _, err := read(path)
	if err != nil {
		return err
	}
	var literal bytes.Buffer // JSON writes these types as TOML does
	encoder := json.NewEncoder(&literal)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	doc = doc.set(key, strings.TrimSpace(literal.String()))
	if _, err := doc.decode(path); err != nil {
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
		var parts []string
		e := entry{header: node.Kind != unstable.KeyValue, end: int(node.Raw.Offset + node.Raw.Length)}
		for key := node.Key(); key.Next(); {
			if parts == nil {
				e.start = int(key.Node().Raw.Offset)
			}
			parts = append(parts, string(key.Node().Data))
		}
		if e.header {
			section, parts = parts, nil
		}
		e.key = strings.ToLower(strings.Join(slices.Concat(section, parts), "."))
		e.line = 1 + bytes.Count(d[:e.start], []byte("\n"))
		entries = append(entries, e)
	}
	return entries, parser.Error() == nil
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
