// Package persona is who the assistant is and what mood it is in, as text files that users can copy and edit.
package persona

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/textfile"
)

//go:embed texts *.toml
var shipped embed.FS

var replies = lang.NewBook(shipped)

const hinglishName = "hinglish"

// Modes are the names of the modes.
var Modes = []string{"casual", "creative", "companion"}

// Character is a persona in one mode.
type Character struct {
	Instruction string
	Hinglish    bool // Speaks gives the language, whichever it is
	Mode        string
	ModeText    string
	Temperature float64

	language *lang.Language
}

// Speaks returns the language of the character's answers.
func (c Character) Speaks() *lang.Language {
	if c.Hinglish {
		return lang.Named(hinglishName)
	}
	return cmp.Or(c.language, lang.English)
}

// InHinglish has a persona of any language answer in Hinglish.
func (c Character) InHinglish() Character {
	if !c.Hinglish {
		c.Hinglish, c.Instruction = true, c.Instruction+" "+lang.Named(hinglishName).Instruction
	}
	return c
}

// Install copies the shipped files that dir lacks into it.
func Install(dir string) error {
	return fs.WalkDir(shipped, "texts", func(path string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, strings.TrimPrefix(path, "texts"))
		if _, missing := os.Stat(target); err != nil || missing == nil {
			return err
		} else if entry.IsDir() {
			return os.MkdirAll(target, 0o700)
		}
		data, _ := shipped.ReadFile(path)
		return os.WriteFile(target, data, 0o600)
	})
}

// Names lists the personas in dir.
func Names(dir string) (names []string) {
	files, _ := fs.Glob(os.DirFS(filepath.Join(dir, "personas")), "?*.txt") // the pattern is sound
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file, ".txt"))
	}
	return names
}

// Load reads a persona and a mode from dir, or the shipped ones where it has none.
func Load(dir, persona, mode, name string) (Character, error) {
	language, instruction, err := read(dir, "personas", persona, "language")
	if err != nil {
		return Character{}, err
	}
	temperature, modeText, err := read(dir, "modes", mode, "temperature")
	if err != nil {
		return Character{}, err
	}
	c := Character{
		Instruction: strings.ReplaceAll(instruction, "{name}", name), Mode: mode, ModeText: modeText, Temperature: 0.6,
		Hinglish: lang.Named(language) == lang.Named(hinglishName),
	}
	if !c.Hinglish && lang.Named(language) != lang.English {
		c.language = lang.Named(language)
	}
	if temperature == "" {
		return c, nil
	}
	c.Temperature, err = strconv.ParseFloat(temperature, 64)
	if err != nil || c.Temperature < 0 || c.Temperature > 2 {
		file := filepath.Join(dir, "modes", mode+".txt")
		return Character{}, replies.Say("temperature").Text("file", file).Text("value", strconv.Quote(temperature)).Err()
	}
	return c, nil
}

// read returns the value of a file's optional first line, "key: value", and its text as one line.
func read(dir, kind, name, key string) (value, text string, err error) {
	file := kind + "/" + strings.ToLower(name) + ".txt"
	data, err := textfile.Read(filepath.Join(dir, file))
	if errors.Is(err, fs.ErrNotExist) {
		data, err = shipped.ReadFile("texts/" + file)
	} else if err != nil {
		return "", "", err
	}
	if err != nil || strings.ContainsAny(name, `/\`) {
		return "", "", replies.Say("no_file").Text("name", strconv.Quote(name)).Text("folder", filepath.Join(dir, kind)).Err()
	}
	text = strings.TrimSpace(string(data))
	first, rest, _ := strings.Cut(text, "\n")
	if k, v, found := strings.Cut(first, ":"); found && strings.EqualFold(strings.TrimSpace(k), key) {
		value, text = strings.TrimSpace(v), rest
	}
	return value, strings.Join(strings.Fields(text), " "), nil
}
