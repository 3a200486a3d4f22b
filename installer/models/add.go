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
	quant := convert.Q8
	if info.IsDir() {
		family, err := convert.Detect(source)
		if err != nil {
			return Model{}, err
		}
		if m.Kind = Speech; family == convert.FamilyLlama {
			m.Kind, quant = Language, convert.Q4
		} else if family == convert.FamilyParakeet {
			m.Parakeet, quant = true, convert.Q4
		}
		m.File = convertedFile[m.Kind]
	} else {
		if filepath.Ext(source) == ".bin" && info.Size() == kokoroVoiceSize {
			m.Kind, m.Needs, m.Hinglish = Voice, Kokoro, strings.HasPrefix(m.Name, "hf_") || strings.HasPrefix(m.Name, "hm_")
		} else if m.Kind, m.Parakeet, err = kindOfFile(source); err != nil {
			return Model{}, err
		}
		m.Name = strings.TrimSuffix(m.Name, filepath.Ext(m.Name))
	}
	m.Name = c.freeName(strings.Join(strings.Fields(strings.ToLower(m.Name)), "-"), source)

	if err := os.MkdirAll(c.folder(m), 0o755); err != nil {
		return Model{}, err
	}
	if info.IsDir() {
		if err := c.convert(ctx, m, source, quant); err != nil {
			return Model{}, err
		}
	}
	entry, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return Model{}, err
	}
	return m, os.WriteFile(filepath.Join(c.folder(m), entryFile), entry, 0o644)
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
			return "", false, fmt.Errorf("a Piper voice needs its %s.json beside it", filepath.Base(path))
		}
		return Voice, false, nil
	}
	return "", false, fmt.Errorf("%s is not a GGUF file, a whisper.cpp model or a Piper or Kokoro voice", path)
}
