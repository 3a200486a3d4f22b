// Package minilm keeps the small model that compares sentences, and knows how common an English word is.
package minilm

import (
	"context"
	"errors"

	"jarvis/brain/internal/embed"
	"jarvis/internal/base/lazy"
	"jarvis/internal/base/stock"
)

// firstWord is where the words begin in its vocabulary, after the marks and the single letters.
const firstWord = 2000

// Shelf has the model.
type Shelf interface {
	HasMeaning() bool
	// Meaning fetches it if it is missing.
	Meaning() (stock.Files, error)
}

// Model loads when it is first used.
type Model struct {
	Shelf Shelf

	slot lazy.Slot[*embed.Model]
}

func (m *Model) use(ctx context.Context, f func(*embed.Model) error) error {
	load := func() (*embed.Model, error) {
		files, err := m.Shelf.Meaning()
		if err != nil {
			return nil, err
		}
		return embed.Load(files.ONNX, files.Model)
	}
	return m.slot.Use(ctx, "", load, f)
}

// Embed is a meaning.Embed.
func (m *Model) Embed(ctx context.Context, text string) (vector []float32, err error) {
	err = m.use(ctx, func(model *embed.Model) error {
		vector, err = model.Embed(text)
		return err
	})
	return vector, err
}

// EmbedIfFetched does not wait for a download.
func (m *Model) EmbedIfFetched(ctx context.Context, text string) ([]float32, error) {
	if !m.Shelf.HasMeaning() {
		return nil, errors.New("MiniLM has not arrived")
	}
	return m.Embed(ctx, text)
}

// Words returns a test for the n commonest English words. If the model cannot be had, every word passes.
func (m *Model) Words(ctx context.Context, n int) func(word string) bool {
	return func(word string) bool {
		rank := 1
		_ = m.use(ctx, func(model *embed.Model) error {
			rank = model.Rank(word)
			return nil
		})
		return rank > 0 && rank < firstWord+n
	}
}

// WordsIfFetched does not wait for a download.
func (m *Model) WordsIfFetched(ctx context.Context, n int) func(word string) bool {
	if !m.Shelf.HasMeaning() {
		return func(string) bool { return true }
	}
	return m.Words(ctx, n)
}

// Load fetches and loads the model.
func (m *Model) Load(ctx context.Context) error {
	_, err := m.Embed(ctx, "ready")
	return err
}

// Rest frees it.
func (m *Model) Rest() { m.slot.Unload() }
