// Package persona is who the assistant is and what mood it is in, as text files that users can copy and edit.
package persona

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"jarvis/internal/base/textfile"
)

//go:embed texts
var shipped embed.FS

// Modes are the names of the modes.
var Modes = []string{"casual", "creative", "companion"}

// Character is a persona in one mode.
type Character struct {
	Instruction string
	Hinglish    bool
	Mode        string
	ModeText    string
	Temperature float64
}

// InHinglish has a persona of any language answer in Hinglish.
func (c Character) InHinglish() Character {
	if !c.Hinglish {
		c.Hinglish, c.Instruction = true, c.Instruction+" Always answer in Hinglish: everyday Hindi and English mixed, in Roman letters."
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
	c := Character{strings.ReplaceAll(instruction, "{name}", name), strings.EqualFold(language, "hinglish"), mode, modeText, 0.6}
	if temperature != "" {
		if c.Temperature, err = strconv.ParseFloat(temperature, 64); err != nil || c.Temperature < 0 || c.Temperature > 2 {
			return Character{}, fmt.Errorf("%s line 1: the temperature is %q, but must be a number from 0 to 2, such as 0.7", filepath.Join(dir, "modes", mode+".txt"), temperature)
		}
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
		return "", "", fmt.Errorf("there is no file for %q in %s", name, filepath.Join(dir, kind))
	}
	text = strings.TrimSpace(string(data))
	first, rest, _ := strings.Cut(text, "\n")
	if k, v, found := strings.Cut(first, ":"); found && strings.EqualFold(strings.TrimSpace(k), key) {
		value, text = strings.TrimSpace(v), rest
	}
	return value, strings.Join(strings.Fields(text), " "), nil
}
