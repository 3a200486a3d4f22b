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

const parakeetSizes = `{"model_type":"parakeet_tdt","blank_token_id":2,"durations":[0,1,2,3,4],"decoder_hidden_size":1,"num_decoder_layers":1,
	"max_symbols_per_step":10,"encoder_config":{"max_position_embeddings":5000,"hidden_size":32,"num_attention_heads":1,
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
	file, err := convertParakeet(t, twoTokens, "{"+hiddenBias+","+inputBias+"}", 1, 2, 3, 4, 10, 20, 30, 40)
	if want := append([]byte("decoder.prediction.dec_rnn.lstm.bias_h_l0"), F32.encode([]float32{11, 22, 44, 33})...); !bytes.HasSuffix(file, want) {
		t.Errorf("the file ends in %q (%v)", file[max(0, len(file)-len(want)):], err)
	}
}

func TestABadParakeetFolderIsExplained(t *testing.T) {
	for want, c := range map[string]struct{ tokens, header string }{
		"has no input bias":      {twoTokens, "{" + hiddenBias + "}"},
		"has 1 tokens":           {`{"a":0}`, "{}"},
		"has the id 7":           {`{"a":0,"b":7}`, "{}"},
		"cannot be quantised":    {twoTokens, `{"joint.head.weight":{"dtype":"F32","shape":[2,2],"data_offsets":[0,16]}}`},
		"only F32, F16 and BF16": {twoTokens, `{"w":{"dtype":"I64","shape":[2],"data_offsets":[0,16]}}`},
	} {
		if _, err := convertParakeet(t, c.tokens, c.header, 1, 2, 3, 4); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyParakeetsMatricesAreQuantised(t *testing.T) {
	for _, c := range []struct {
		name        string
		shape, want []int
		quant       Quant
	}{
		{"conv.pointwise_conv1.weight", []int{64, 32, 1}, []int{64, 32}, Q4},
		{"conv.depthwise_conv.weight", []int{32, 1, 9}, []int{32, 9}, F32},
		{"self_attn.pos_bias_u", []int{8, 32}, []int{8, 32}, F32},
		{"pre_encode.conv.3.weight", []int{4, 4, 1, 1}, []int{4, 4, 1, 1}, F32},
		{"pre_encode.conv.3.bias", []int{4}, []int{1, 4, 1, 1}, F32},
	} {
		if shape, quant := parakeetLayout(c.name, c.shape, Q4); !slices.Equal(shape, c.want) || quant != c.quant {
			t.Errorf("%s: got %v of type %d", c.name, shape, quant)
		}
	}
}
