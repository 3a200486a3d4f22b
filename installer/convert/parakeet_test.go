package convert

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const parakeetSizes = `{"model_type":"parakeet_tdt","blank_token_id":2,"durations":[0,1,2,3,4],
	"decoder_hidden_size":1,"num_decoder_layers":1,"max_symbols_per_step":10,
	"encoder_config":{"max_position_embeddings":5000,"hidden_size":32,"num_attention_heads":1,
	"num_hidden_layers":1,"num_mel_bins":8,"subsampling_factor":8,"subsampling_conv_channels":4,"conv_kernel_size":9}}`

func convertParakeet(t *testing.T, tokens, header string, values ...float32) ([]byte, error) {
	dir := t.TempDir()
	os.WriteFile(filepath.Join(dir, "config.json"), []byte(parakeetSizes), 0o644)
	os.WriteFile(filepath.Join(dir, "tokenizer.json"), fmt.Appendf(nil, `{"model":{"vocab":%s}}`, tokens), 0o644)
	os.WriteFile(filepath.Join(dir, "model.safetensors"), append(safetensors(header, 0), F32.encode(values)...), 0o644)
	out := filepath.Join(dir, "model.bin")
	err := Run(t.Context(), Job{Dir: dir, Out: out, Quant: Q4})
	file, _ := os.ReadFile(out)
	return file, err
}

const (
	twoTokens  = `{"▁a":0,"b":1}`
	hiddenBias = `"decoder.lstm.bias_hh_l0":{"dtype":"F32","shape":[4],"data_offsets":[0,16]}`
	inputBias  = `"decoder.lstm.bias_ih_l0":{"dtype":"F32","shape":[4],"data_offsets":[16,32]}`
)

func TestTheLSTMsBiasesAreSummedAndItsGatesReordered(t *testing.T) {
	t.Parallel()
	file, err := convertParakeet(t, twoTokens, "{"+hiddenBias+","+inputBias+"}", 1, 2, 3, 4, 10, 20, 30, 40)
	want := append([]byte("decoder.prediction.dec_rnn.lstm.bias_h_l0"), F32.encode([]float32{11, 22, 44, 33})...)
	if !bytes.HasSuffix(file, want) {
		t.Errorf("the file ends in %q (%v)", file[max(0, len(file)-len(want)):], err)
	}
}

func TestABadParakeetFolderIsExplained(t *testing.T) {
	t.Parallel()
	for want, c := range map[string]struct{ tokens, header string }{
		"has no input bias":      {tokens: twoTokens, header: "{" + hiddenBias + "}"},
		"has 1 tokens":           {tokens: `{"a":0}`, header: "{}"},
		"has the id 7":           {tokens: `{"a":0,"b":7}`, header: "{}"},
		"cannot be quantised":    {tokens: twoTokens, header: `{"joint.head.weight":{"dtype":"F32","shape":[2,2],"data_offsets":[0,16]}}`},
		"only F32, F16 and BF16": {tokens: twoTokens, header: `{"w":{"dtype":"I64","shape":[2],"data_offsets":[0,16]}}`},
	} {
		_, err := convertParakeet(t, c.tokens, c.header, 1, 2, 3, 4)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyParakeetsMatricesAreQuantised(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name        string
		shape, want []int
		quant       Quant
	}{
		{name: "conv.pointwise_conv1.weight", shape: []int{64, 32, 1}, want: []int{64, 32}, quant: Q4},
		{name: "conv.depthwise_conv.weight", shape: []int{32, 1, 9}, want: []int{32, 9}, quant: F32},
		{name: "self_attn.pos_bias_u", shape: []int{8, 32}, want: []int{8, 32}, quant: F32},
		{name: "pre_encode.conv.3.weight", shape: []int{4, 4, 1, 1}, want: []int{4, 4, 1, 1}, quant: F32},
		{name: "pre_encode.conv.3.bias", shape: []int{4}, want: []int{1, 4, 1, 1}, quant: F32},
	} {
		shape, quant := parakeetLayout(c.name, c.shape, Q4)
		if !slices.Equal(shape, c.want) || quant != c.quant {
			t.Errorf("%s: got %v of type %d", c.name, shape, quant)
		}
	}
}
