package convert

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
)

type parakeetConfig struct {
	Blank       int   `json:"blank_token_id"` // also the number of other tokens
	Durations   []int `json:"durations"`
	TextWidth   int   `json:"decoder_hidden_size"`
	TextLayers  int   `json:"num_decoder_layers"`
	MostPerStep int   `json:"max_symbols_per_step"`
	Encoder     struct {
		Context     int `json:"max_position_embeddings"`
		Width       int `json:"hidden_size"`
		Heads       int `json:"num_attention_heads"`
		Layers      int `json:"num_hidden_layers"`
		Mels        int `json:"num_mel_bins"`
		Subsampling int `json:"subsampling_factor"`
		Channels    int `json:"subsampling_conv_channels"`
		Kernel      int `json:"conv_kernel_size"`
	} `json:"encoder_config"`
}

// Parakeet's spectrogram takes a window of 25 ms, padded to a power of two.
const parakeetWindow, parakeetFFT = 400, 512

// parakeetNames turns the hub's tensor names into NeMo's, which libparakeet expects.
var parakeetNames = strings.NewReplacer(
	"subsampling.layers", "pre_encode.conv",
	"subsampling.linear", "pre_encode.out",
	"conv.norm", "conv.batch_norm",
	"attn.bias_", "attn.pos_bias_",
	"relative_k_proj", "linear_pos",
	"q_proj", "linear_q", "k_proj", "linear_k", "v_proj", "linear_v", "o_proj", "linear_out",
	"decoder.decoder_projector", "joint.pred",
	"encoder_projector", "joint.enc",
	"decoder.embedding", "decoder.prediction.embed",
	"decoder.lstm", "decoder.prediction.dec_rnn.lstm",
	"bias_hh_", "bias_h_",
	"joint.head", "joint.joint_net.2",
)

func writeParakeet(ctx context.Context, out *writer, job Job, weights *weights) error {
	if err := writeParakeetHeader(out, job); err != nil {
		return err
	}
	for _, t := range weights.tensors {
		if strings.Contains(t.name, "lstm.bias_ih_") {
			continue // it is added to its twin
		}
		values, err := parakeetValues(ctx, weights, t)
		if err != nil {
			return err
		}
		name := parakeetNames.Replace(t.name)
		shape, quant := parakeetLayout(name, t.Shape, job.Quant)
		if quant != F32 && shape[1]%block != 0 {
			return fmt.Errorf("tensor %s has rows of %d values, which cannot be quantised", t.name, shape[1])
		}
		out.tensor(name, shape, quant, values)
	}
	return nil
}

func writeParakeetHeader(out *writer, job Job) error {
	var c parakeetConfig
	if err := readJSON(job.Dir, "config.json", &c); err != nil {
		return err
	}
	e := c.Encoder
	sizes := []int{
		c.Blank, e.Context, e.Width, e.Heads, e.Layers, e.Mels, quantVersion*1000 + job.Quant.fileType(),
		parakeetFFT, e.Subsampling, e.Channels, e.Kernel, c.TextWidth, c.TextLayers, len(c.Durations), c.MostPerStep,
	}
	if slices.Min(sizes) <= 0 || e.Mels > 1024 {
		return fmt.Errorf("config.json does not give the sizes of a Parakeet model: %+v", c)
	}
	tokens, err := parakeetTokens(job.Dir, c.Blank)
	if err != nil {
		return err
	}
	out.u32(ggmlMagic)
	out.u32(sizes...)
	out.filters(e.Mels, parakeetFFT/2+1)
	out.u32(parakeetWindow)
	out.bytes(F32.encode(symmetricHann(parakeetWindow)))
	out.u32(c.Durations...)
	out.tokens(tokens)
	return nil
}

func symmetricHann(n int) []float32 {
	window := make([]float32, n)
	for i := range window {
		window[i] = float32(0.5 - 0.5*math.Cos(2*math.Pi*float64(i)/float64(n-1)))
	}
	return window
}

// parakeetTokens returns the text of each token, in order of id.
func parakeetTokens(dir string, count int) ([][]byte, error) {
	var file tokenizerFile
	if err := readJSON(dir, "tokenizer.json", &file); err != nil {
		return nil, err
	}
	if n := len(file.Model.Vocabulary); n != count {
		return nil, fmt.Errorf("tokenizer.json has %d tokens, and config.json speaks of %d", n, count)
	}
	tokens := make([][]byte, count)
	for text, id := range file.Model.Vocabulary {
		if id < 0 || id >= count {
			return nil, fmt.Errorf("tokenizer.json: token %q has the id %d, but there are %d tokens", text, id, count)
		}
		tokens[id] = []byte(text)
	}
	return tokens, nil
}

// parakeetValues reads a tensor. libparakeet wants one bias for each LSTM layer, and its gates in another order.
func parakeetValues(ctx context.Context, weights *weights, t tensor) ([]float32, error) {
	values, err := weights.read(ctx, t)
	if err != nil || !strings.Contains(t.name, ".lstm.") {
		return values, err
	}
	if strings.Contains(t.name, "bias_hh_") {
		twin, found := weights.find(strings.Replace(t.name, "bias_hh_", "bias_ih_", 1))
		if !found || twin.count() != t.count() {
			return nil, fmt.Errorf("tensor %s has no input bias of its size beside it", t.name)
		}
		more, err := weights.read(ctx, twin)
		if err != nil {
			return nil, err
		}
		for i := range values {
			values[i] += more[i]
		}
	}
	return swapLastGates(values), nil
}

// swapLastGates turns PyTorch's order of input, forget, cell and output into input, forget, output and cell.
func swapLastGates(values []float32) []float32 {
	gate := len(values) / 4
	return slices.Concat(values[:2*gate], values[3*gate:], values[2*gate:3*gate])
}

// parakeetLayout gives the shape and the type that libparakeet expects of a tensor.
func parakeetLayout(name string, shape []int, quant Quant) ([]int, Quant) {
	switch {
	case len(shape) == 0:
		return shape, F32 // a counter from training: libparakeet wants its four bytes, and does not use them
	case len(shape) == 4:
		return shape, F32
	case strings.Contains(name, "pre_encode.conv"):
		return []int{1, shape[0], 1, 1}, F32
	case len(shape) == 3 && shape[1] == 1: // a depthwise convolution
		return []int{shape[0], shape[2]}, F32
	case len(shape) == 1 || strings.Contains(name, "pos_bias"):
		return shape, F32
	}
	return shape[:2], quant
}
