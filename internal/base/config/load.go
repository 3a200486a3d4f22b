package config

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"

	"jarvis/internal/base/atomicfile"
	"jarvis/internal/base/textfile"
	"jarvis/internal/base/tomlfault"
)

//go:embed default.toml
var defaultFile []byte

// migrations[n] rewrites a file of version n for version n+1. A file that names no version is of version 0.
var migrations = []func(document) document{
	func(d document) document { return d },
}

// Load reads the settings, writing the commented default file if there is none. A file of an older version is upgraded,
// with a copy kept beside it. A bad file is left as it is, and the error names each fault with its line.
func Load(path string) (Config, error) {
	if text, err := textfile.Read(path); err == nil && versionOf(text) == len(migrations) {
		return document(text).decode(path)
	}
	defer lock(path)() // it may be written
	_, c, err := read(path)
	return c, err
}

// versionOf takes a file that cannot be read for a current one, so that decoding it names the fault.
func versionOf(text []byte) int {
	var header struct{ Version int }
	if toml.Unmarshal(text, &header) != nil {
		return len(migrations)
	}
	return header.Version
}

func read(path string) (document, Config, error) {
	text, err := textfile.Read(path)
	if errors.Is(err, os.ErrNotExist) {
		text, err = defaultFile, atomicfile.Write(path, defaultFile)
	}
	if err != nil {
		return nil, Config{}, err
	}
	doc, version := document(text), versionOf(text)
	if version == len(migrations) {
		c, err := doc.decode(path)
		return doc, c, err
	}
	if version < 0 || version > len(migrations) {
		return nil, Config{}, fmt.Errorf("%s is of version %d, and this Jarvis reads up to version %d; update Jarvis",
			doc.place(path, "version"), version, len(migrations))
	}

	for _, migrate := range migrations[version:] {
		doc = migrate(doc)
	}
	c, err := doc.decode(path) // before the version line is added, so that a fault's line is the one in the file
	if err != nil {
		return nil, Config{}, err
	}
	c.Version = len(migrations)
	doc = doc.set("version", fmt.Sprint(c.Version))
	// Settings that cannot be rewritten (a read-only file) still apply, and are upgraded again at the next start.
	if atomicfile.Write(fmt.Sprintf("%s.v%d", path, version), text) == nil {
		_ = atomicfile.Write(path, doc)
	}
	return doc, c, nil
}

func (d document) decode(path string) (Config, error) {
	c := Default()
	err := toml.NewDecoder(bytes.NewReader(d)).DisallowUnknownFields().Decode(&c)
	var faults []error
	var unknown *toml.StrictMissingError
	var malformed *toml.DecodeError
	switch {
	case errors.As(err, &unknown):
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			key := strings.Join(e.Key(), ".")
			faults = append(faults, inFile(fmt.Sprintf("%s line %d", path, line), "there is no setting %q%s", key, suggestion(key)))
		}
	case errors.As(err, &malformed):
		line, _ := malformed.Position()
		return Config{}, inFile(fmt.Sprintf("%s line %d", path, line), "%s", d.explain(line, malformed))
	case err != nil:
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	for _, p := range c.problems() {
		faults = append(faults, inFile(d.place(path, p.key), "%s %s", p.key, p.message))
	}
	return c, errors.Join(faults...)
}

// explain words a value of the wrong type by its setting, and quotes any other faulty line.
func (d document) explain(line int, err *toml.DecodeError) string {
	if entries, whole := d.entries(); whole {
		for _, e := range entries {
			kind, known := settingKinds()[e.key]
			if known && !e.inline && e.line == line && strings.Contains(err.Error(), "cannot decode") {
				return fmt.Sprintf("%s must be %s", e.key, kindNames[kind])
			}
		}
	}
	lines := strings.Split(string(d), "\n")
	return fmt.Sprintf("%s, in: %.80s", tomlfault.Explain(d, err), strings.TrimSpace(lines[min(line, len(lines))-1]))
}

var kindNames = map[reflect.Kind]string{
	reflect.String: "text in quotes", reflect.Int: "a whole number", reflect.Float64: "a number", reflect.Bool: "true or false",
	reflect.Slice: `a list, such as ["one", "two"]`, reflect.Struct: "a section", reflect.Map: "a section",
}

// settingKinds maps each section and each dotted key to the kind of its value.
func settingKinds() map[string]reflect.Kind {
	kinds := map[string]reflect.Kind{}
	for section := range reflect.TypeFor[Config]().Fields() {
		name := section.Tag.Get("toml")
		kinds[name] = section.Type.Kind()
		if kinds[name] == reflect.Struct {
			for field := range section.Type.Fields() {
				kinds[name+"."+field.Tag.Get("toml")] = field.Type.Kind()
			}
		}
	}
	return kinds
}

// suggestion names the setting that was probably meant: one spelt much the same, or the same name in another section.
func suggestion(key string) string {
	last := func(k string) string { return k[strings.LastIndex(k, ".")+1:] }
	distance := func(known string) int {
		if last(known) == last(key) {
			return 3
		}
		return levenshtein.ComputeDistance(strings.ToLower(key), known)
	}
	var known []string
	for k := range settingKinds() {
		known = append(known, k)
	}
	slices.Sort(known)
	if best := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) }); distance(best) <= 3 {
		return fmt.Sprintf("; did you mean %q?", best)
	}
	return ""
}
