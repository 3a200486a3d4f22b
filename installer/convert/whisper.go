package convert

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

type whisperConfig struct {
	Vocabulary   int `json:"vocab_size"`
	AudioContext int `json:"max_source_positions"`
	TextContext  int `json:"max_target_positions"`
	Width        int `json:"d_model"`
	AudioHeads   int `json:"encoder_attention_heads"`
	AudioLayers  int `json:"encoder_layers"`
	TextHeads    int `json:"decoder_attention_heads"`
	TextLayers   int `json:"decoder_layers"`
	Mels         int `json:"num_mel_bins"`
}

// whisperNames turns the hub's tensor names into OpenAI's, which whisper.cpp expects.
var whisperNames = strings.NewReplacer(
	"model.", "",
	"encoder.layer_norm", "encoder.ln_post",
	"decoder.layer_norm", "decoder.ln",
	"embed_positions.weight", "positional_embedding",
	"embed_tokens", "token_embedding",
	"layers", "blocks",
	"self_attn_layer_norm", "attn_ln",
	"encoder_attn_layer_norm", "cross_attn_ln",
	"final_layer_norm", "mlp_ln",
	"self_attn", "attn",
	"encoder_attn", "cross_attn",
	"q_proj", "query", "k_proj", "key", "v_proj", "value", "out_proj", "out",
	"fc1", "mlp.0", "fc2", "mlp.2",
)

// whisperBins is the number of frequencies in Whisper's spectrogram.
const whisperBins = 201

func writeWhisper(ctx context.Context, out *writer, job Job, weights *weights) error {
	var c whisperConfig
	if err := readJSON(job.Dir, "config.json", &c); err != nil {
		return err
	}
	sizes := []int{
		c.Vocabulary,
		c.AudioContext, c.Width, c.AudioHeads, c.AudioLayers,
		c.TextContext, c.Width, c.TextHeads, c.TextLayers,
		c.Mels,
	}
	if slices.Min(sizes) <= 0 || c.Mels > 1024 || c.Width%block != 0 {
		return fmt.Errorf("config.json does not give the sizes of a Whisper model: %+v", c)
	}
	tokens, err := whisperTokens(job.Dir)
	if err != nil {
		return err
	}

	out.u32(ggmlMagic)
	out.u32(sizes...)
	out.u32(quantVersion*1000 + job.Quant.fileType())
	out.filters(c.Mels, whisperBins)
	out.tokens(tokens)

	for _, t := range weights.tensors {
		values, err := weights.read(ctx, t)
		if err != nil {
			return err
		}
		if t.name == "proj_out.weight" {
			continue // a copy of the token embedding
		}
		name, shape, quant := whisperNames.Replace(t.name), t.Shape, F32
		switch convolution := strings.Contains(name, ".conv"); {
		case convolution && len(shape) == 1:
			shape = []int{shape[0], 1}
		case convolution:
			quant = F16
		case len(shape) == 2 && !strings.Contains(name, "positional"):
			quant = job.Quant
		}
		out.tensor(name, shape, quant, values)
	}
	return nil
}

// whisperTokens returns the bytes of each token, in order of id.
func whisperTokens(dir string) ([][]byte, error) {
	var ids map[string]int
	if err := readJSON(dir, "vocab.json", &ids); err != nil {
		return nil, err
	}
	// Byte-level BPE writes a printable byte as itself, and the others as U+0100 onwards.
	var unprintable []byte
	for b := range 256 {
		if b <= ' ' || (b >= 0x7f && b <= 0xa0) || b == 0xad {
			unprintable = append(unprintable, byte(b))
		}
	}
	tokens := make([][]byte, len(ids))
	for text, id := range ids {
		if id < 0 || id >= len(tokens) {
			return nil, fmt.Errorf("vocab.json: token %q has the id %d, but there are %d tokens", text, id, len(tokens))
		}
		for _, r := range text {
			switch {
			case r < 256:
				tokens[id] = append(tokens[id], byte(r))
			case int(r)-256 < len(unprintable):
				tokens[id] = append(tokens[id], unprintable[r-256])
			default:
				return nil, fmt.Errorf("vocab.json: token %q is not byte-level BPE", text)
			}
		}
	}
	return tokens, nil
}
