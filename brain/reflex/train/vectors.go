package main

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"os"
	"sync"

	"jarvis/brain/internal/embed"
	"jarvis/brain/reflex/classify"
	"jarvis/internal/base/spoken"
)

// vectors asks MiniLM once for each text.
type vectors struct {
	minilm *embed.Model
	path   string

	mu      sync.Mutex
	known   map[string][]float32
	failure error
}

func openVectors(minilm *embed.Model, path string) *vectors {
	v := &vectors{minilm: minilm, path: path, known: map[string][]float32{}}
	if data, err := os.ReadFile(path); err == nil {
		v.failure = gob.NewDecoder(bytes.NewReader(data)).Decode(&v.known)
	}
	return v
}

func (v *vectors) features(plain string) []classify.Feature {
	return classify.Features(plain, v.of(spoken.InWords(plain)))
}

func (v *vectors) of(text string) []float32 {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.known[text] == nil {
		vector, err := v.minilm.Embed(text)
		v.known[text], v.failure = vector, cmp.Or(v.failure, err)
	}
	return v.known[text]
}

func (v *vectors) save() error {
	if v.path == "" {
		return nil
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(v.known); err != nil {
		return err
	}
	return os.WriteFile(v.path, data.Bytes(), 0o644)
}
