package convert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
)

type llamaConfig struct {
	Vocabulary  int       `json:"vocab_size"`
	Context     int       `json:"max_position_embeddings"`
	Width       int       `json:"hidden_size"`
	FeedForward int       `json:"intermediate_size"`
	Layers      int       `json:"num_hidden_layers"`
	Heads       int       `json:"num_attention_heads"`
	KeyHeads    int       `json:"num_key_value_heads"`
	Epsilon     float32   `json:"rms_norm_eps"`
	RopeBase    float32   `json:"rope_theta"`
	RopeScaling *struct{} `json:"rope_scaling"`
	Begin       int       `json:"bos_token_id"`
	End         int       `json:"eos_token_id"`
}

var llamaNames = strings.NewReplacer(
	"model.embed_tokens", "token_embd",
	"model.norm", "output_norm",
	"lm_head", "output",
	"model.layers", "blk",
	"input_layernorm", "attn_norm",
	"post_attention_layernorm", "ffn_norm",
	"self_attn.q_proj", "attn_q", "self_attn.k_proj", "attn_k", "self_attn.v_proj", "attn_v", "self_attn.o_proj", "attn_output",
	"mlp.gate_proj", "ffn_gate", "mlp.up_proj", "ffn_up", "mlp.down_proj", "ffn_down",
)

func writeLlama(ctx context.Context, out *writer, job Job, weights *weights) error {
	var c llamaConfig
	if err := readJSON(job.Dir, "config.json", &c); err != nil {
		return err
	}
	c.KeyHeads = cmp.Or(c.KeyHeads, c.Heads)
	if min(c.Vocabulary, c.Context, c.Width, c.Layers, c.Heads, c.KeyHeads) <= 0 || c.Vocabulary > 1<<20 || c.RopeScaling != nil {
		return errors.New("config.json does not describe a plain Llama model; use a GGUF file of it instead")
	}
	tokenizer, err := tokenizerFields(job.Dir, c.Vocabulary)
	if err != nil {
		return err
	}

	var tensors []ggufTensor
	for _, t := range weights.tensors {
		name, quant := llamaNames.Replace(t.name), job.Quant
		switch {
		case len(t.Shape) != 2:
			quant = F32
		case t.Shape[1]%block != 0:
			quant = F16
		case !strings.HasPrefix(name, "blk."):
			quant = Q8 // the embedding chooses every word, so it keeps more bits
		}
		tensors = append(tensors, ggufTensor{source: t, name: name, quant: quant})
	}
	writeGGUFHeader(out, append([]field{
		textField("general.architecture", "llama"),
		countField("general.file_type", job.Quant.fileType()),
		countField("general.quantization_version", quantVersion),
		countField("llama.vocab_size", c.Vocabulary),
		countField("llama.context_length", c.Context),
		countField("llama.embedding_length", c.Width),
		countField("llama.feed_forward_length", c.FeedForward),
		countField("llama.block_count", c.Layers),
		countField("llama.attention.head_count", c.Heads),
		countField("llama.attention.head_count_kv", c.KeyHeads),
		floatField("llama.attention.layer_norm_rms_epsilon", c.Epsilon),
		countField("llama.rope.dimension_count", c.Width/c.Heads),
		floatField("llama.rope.freq_base", cmp.Or(c.RopeBase, 10000)),
		countField("tokenizer.ggml.bos_token_id", c.Begin),
		countField("tokenizer.ggml.eos_token_id", c.End),
	}, tokenizer...), tensors)

	rotated := map[string]int{"attn_q.weight": c.Heads, "attn_k.weight": c.KeyHeads}
	for _, t := range tensors {
		values, err := weights.read(ctx, t.source)
		if err != nil {
			return err
		}
		for suffix, heads := range rotated {
			if strings.HasSuffix(t.name, suffix) {
				rows := t.source.Shape[0]
				if rows%(2*heads) != 0 {
					return fmt.Errorf("tensor %s does not divide into %d heads", t.source.name, heads)
				}
				values = interleaveHalves(values, rows, heads)
			}
		}
		out.bytes(t.quant.encode(values))
		out.align()
	}
	return nil
}

// interleaveHalves reorders the rows of each head. The hub's layout rotates row i with row i+half, and llama.cpp
// rotates neighbours.
func interleaveHalves(values []float32, rows, heads int) []float32 {
	width, half := len(values)/rows, rows/heads/2
	out := make([]float32, 0, len(values))
	for head := range heads {
		for i := range half {
			first := (head*2*half + i) * width
			second := first + half*width
			out = append(append(out, values[first:first+width]...), values[second:second+width]...)
		}
	}
	return out
}
