package models

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"jarvis/installer/convert"
)

// Add takes a model from disk: a GGUF file, a whisper.cpp file, a Piper or Kokoro voice, or a folder of safetensors. A file is
// used where it lies; a folder is converted into the cache.
func (c Cache) Add(ctx context.Context, source string) (Model, error) {
	source, err := filepath.Abs(source)
	if err != nil {
		return Model{}, err
	}
	if filepath.Ext(source) == ".safetensors" {
		source = filepath.Dir(source)
	}
	info, err := os.Stat(source)
	if err != nil {
		return Model{}, err
	}
	m := Model{Name: filepath.Base(source), Licence: "your own", Note: "added from " + source, Source: source, File: source}
	var quant convert.Quant
	if info.IsDir() {
		quant, err = m.describeFolder()
	} else {
		err = m.describeFile(info.Size())
	}
	if err != nil {
		return Model{}, err
	}
	m.Name = c.freeName(strings.Join(strings.Fields(strings.ToLower(m.Name)), "-"), source)

	if err := os.MkdirAll(c.folder(m), 0o755); err != nil {
		return Model{}, err
	}
	if info.IsDir() {
		if err := c.convert(ctx, m, source, quant, c.progress(m)); err != nil {
			return Model{}, err
		}
	}
	entry, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return Model{}, err
	}
	return m, os.WriteFile(filepath.Join(c.folder(m), entryFile), entry, 0o644)
}

// describeFolder fills in what the safetensors at Source are, and says how they are to be quantised.
func (m *Model) describeFolder() (convert.Quant, error) {
	family, err := convert.Detect(m.Source)
	m.Kind = Speech
	if family == convert.FamilyLlama {
		m.Kind = Language
	}
	m.Parakeet = family == convert.FamilyParakeet
	m.File = convertedFile[m.Kind]
	if family == convert.FamilyWhisper {
		return convert.Q8, err
	}
	return convert.Q4, err
}

// describeFile fills in what the file at Source is.
func (m *Model) describeFile(size int64) (err error) {
	extension := filepath.Ext(m.Name)
	m.Name = strings.TrimSuffix(m.Name, extension)
	if extension == ".bin" && size == kokoroVoiceSize {
		m.Kind, m.Needs = Voice, Kokoro
		m.Hinglish = strings.HasPrefix(m.Name, "hf_") || strings.HasPrefix(m.Name, "hm_")
		return nil
	}
	m.Kind, m.Parakeet, err = kindOfFile(m.Source)
	return err
}

// freeName returns a name that no model from another source has.
func (c Cache) freeName(base, source string) string {
	name := "local-" + base
	for n := 2; ; n++ {
		if other, err := c.Find(name); err != nil || other.Source == source {
			return name
		}
		name = fmt.Sprintf("local-%s-%d", base, n)
	}
}

// leastWhisperTokens tells the files of whisper.cpp's two recognisers apart: both begin with the size of their vocabulary.
const leastWhisperTokens = 50000

func kindOfFile(path string) (kind Kind, parakeet bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", false, err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 8))
	switch {
	case err != nil:
		return "", false, err
	case strings.HasPrefix(string(start), "GGUF"):
		return Language, false, nil
	case strings.HasPrefix(string(start), "lmgg") && len(start) == 8:
		return Speech, binary.LittleEndian.Uint32(start[4:]) < leastWhisperTokens, nil
	case strings.EqualFold(filepath.Ext(path), ".onnx"):
		if _, err := os.Stat(path + ".json"); err != nil {
			return "", false, replies.Say("no_voice_config").Text("file", filepath.Base(path)).Err()
		}
		return Voice, false, nil
	}
	return "", false, replies.Say("not_a_model").Text("path", path).Err()
}
