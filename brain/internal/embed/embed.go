// Package embed turns a sentence into a vector of its meaning, with MiniLM.
package embed

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"jarvis/internal/base/onnx"
)

// maxTokens is as much of a text as is read.
const maxTokens = 128

// Model is the loaded model.
type Model struct {
	model *onnx.Model
	ids   map[string]int64
}

// Load loads the model, whose vocab.txt lies beside it.
func Load(library, path string) (*Model, error) {
	vocabulary, err := os.ReadFile(filepath.Join(filepath.Dir(path), "vocab.txt"))
	if err != nil {
		return nil, err
	}
	m := &Model{ids: map[string]int64{}}
	for id, piece := range strings.Split(string(vocabulary), "\n") {
		m.ids[piece] = int64(id)
	}
	m.model, err = onnx.Load(onnx.Spec{
		Library: library, Model: path, Threads: 1,
		Inputs: []string{"input_ids", "attention_mask", "token_type_ids"}, Outputs: []string{"last_hidden_state"},
	})
	return m, err
}

var (
	accents = regexp.MustCompile(`\p{Mn}`)
	word    = regexp.MustCompile(`[\pL\pN\pM]+|\S`)
)

// tokens is BERT's WordPiece: each word is cut into the longest pieces that the vocabulary has.
func (m *Model) tokens(text string) []int64 {
	ids := []int64{m.ids["[CLS]"]}
	for _, rest := range word.FindAllString(accents.ReplaceAllString(norm.NFD.String(strings.ToLower(text)), ""), maxTokens) {
		for mark := ""; rest != ""; mark = "##" {
			end := min(len(rest), 40)
			for end > 0 && m.ids[mark+rest[:end]] == 0 {
				end--
			}
			if end == 0 {
				ids = append(ids, m.ids["[UNK]"])
				break
			}
			ids, rest = append(ids, m.ids[mark+rest[:end]]), rest[end:]
		}
	}
	return append(ids[:min(len(ids), maxTokens-1)], m.ids["[SEP]"])
}

// Embed returns a vector of length 1.
func (m *Model) Embed(text string) ([]float32, error) {
	ids := m.tokens(text)
	n := int64(len(ids))
	mask, types := slices.Repeat([]int64{1}, len(ids)), make([]int64, n)
	out, err := m.model.Run(onnx.Tensor(ids, 1, n), onnx.Tensor(mask, 1, n), onnx.Tensor(types, 1, n))
	if err != nil {
		return nil, err
	}
	sum := make([]float32, len(out[0])/len(ids))
	for i, v := range out[0] {
		sum[i%len(sum)] += v
	}
	var squares float64
	for _, v := range sum {
		squares += float64(v * v)
	}
	for i := range sum {
		sum[i] /= float32(math.Sqrt(squares))
	}
	return sum, nil
}

// Rank is a word's place in the vocabulary, where the commonest come first, from about 2,000 on. It is 0 for a rare word.
func (m *Model) Rank(word string) int { return int(m.ids[word]) }

// Close frees the model.
func (m *Model) Close() { m.model.Close() }
