package convert

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// llama.cpp's kinds of token.
const (
	tokenNormal  = 1
	tokenControl = 3
	tokenUnused  = 5
)

type tokenizerFile struct {
	Added []struct {
		ID      int    `json:"id"`
		Content string `json:"content"`
	} `json:"added_tokens"`
	Splitting struct {
		Steps []struct {
			Type string `json:"type"`
		} `json:"pretokenizers"`
	} `json:"pre_tokenizer"`
	Model struct {
		Vocabulary map[string]int `json:"vocab"`
		Merges     []merge        `json:"merges"`
	} `json:"model"`
}

// merge is a pair of tokens, saved as "a b" or as ["a", "b"] by the version of the library that wrote it.
type merge string

func (m *merge) UnmarshalJSON(data []byte) error {
	var pair []string
	if json.Unmarshal(data, &pair) == nil {
		*m = merge(strings.Join(pair, " "))
		return nil
	}
	return json.Unmarshal(data, (*string)(m))
}

// tokenizerFields describes SmolLM's tokenizer and chat template to llama.cpp.
func tokenizerFields(dir string, size int) ([]field, error) {
	var file tokenizerFile
	var config struct {
		Template string `json:"chat_template"`
	}
	if err := errors.Join(readJSON(dir, "tokenizer.json", &file), readJSON(dir, "tokenizer_config.json", &config)); err != nil {
		return nil, err
	}
	if s := file.Splitting.Steps; len(s) != 2 || s[0].Type != "Digits" || s[1].Type != "ByteLevel" {
		return nil, errors.New("tokenizer.json splits text otherwise than SmolLM does; use a GGUF file of this model instead")
	}
	if config.Template == "" {
		return nil, errors.New("tokenizer_config.json has no chat_template; Jarvis needs an instruction-tuned model")
	}

	tokens, kinds := make([]string, size), make([]int, size)
	for id := range tokens {
		tokens[id], kinds[id] = fmt.Sprintf("[PAD%d]", id), tokenUnused
	}
	var err error
	set := func(id int, text string, kind int) {
		if id < 0 || id >= size {
			err = fmt.Errorf("tokenizer.json: token %q has the id %d, but the model has %d tokens", text, id, size)
			return
		}
		tokens[id], kinds[id] = text, kind
	}
	for text, id := range file.Model.Vocabulary {
		set(id, text, tokenNormal)
	}
	for _, added := range file.Added {
		set(added.ID, added.Content, tokenControl)
	}
	merges := make([]string, len(file.Model.Merges))
	for i, m := range file.Model.Merges {
		merges[i] = string(m)
	}
	return []field{
		textField("tokenizer.ggml.model", "gpt2"),
		textField("tokenizer.ggml.pre", "smollm"),
		textsField("tokenizer.ggml.tokens", tokens),
		intsField("tokenizer.ggml.token_type", kinds),
		textsField("tokenizer.ggml.merges", merges),
		falseField("tokenizer.ggml.add_bos_token"),
		textField("tokenizer.chat_template", config.Template),
	}, err
}
