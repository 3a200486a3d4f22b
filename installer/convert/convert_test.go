package convert

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/x448/float16"
)

// The converted files themselves are proved by the engines that load them, in internal/e2e.

func TestQuantisedValuesStayWithinOneStep(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		values := make([]float32, block)
		for i := range values {
			values[i] = float32(random.NormFloat64())
		}
		far := math.Abs(float64(extreme(values)))
		q8, q4 := Q8.encode(values), Q4.encode(values)
		if len(q8) != Q8.size(block) || len(q4) != Q4.size(block) {
			t.Fatalf("blocks of %d and %d bytes", len(q8), len(q4))
		}
		scale := func(b []byte) float32 { return float16.Frombits(binary.LittleEndian.Uint16(b)).Float32() }
		for i, want := range values {
			got8 := scale(q8) * float32(int8(q8[2+i]))
			got4 := scale(q4) * (float32(q4[2+i%16]>>(i/16*4)&15) - 8)
			if math.Abs(float64(got8-want)) > far/127 || math.Abs(float64(got4-want)) > far/7.9 {
				t.Fatalf("%v became %v (q8) and %v (q4)", want, got8, got4)
			}
		}
	}
}

func TestMelFiltersHaveUnitArea(t *testing.T) {
	t.Parallel()
	filters := melFilters(80, whisperBins)
	// The narrow filters at the bottom fall between bins, so only the wide ones add up closely.
	for m := 60; m < 80; m++ {
		var area float64
		for _, height := range filters[m*whisperBins : (m+1)*whisperBins] {
			area += float64(height) * nyquist / (whisperBins - 1)
		}
		if math.Abs(area-1) > 0.02 {
			t.Errorf("filter %d has the area %v", m, area)
		}
	}
}

func TestEachHeadsHalvesAreInterleaved(t *testing.T) {
	t.Parallel()
	got := interleaveHalves([]float32{0, 1, 2, 3, 4, 5, 6, 7}, 8, 2)
	if want := []float32{0, 2, 1, 3, 4, 6, 5, 7}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func safetensors(header string, data int) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), make([]byte, data))
}

func TestBadFoldersAreExplained(t *testing.T) {
	t.Parallel()
	const whisper = `{"model_type":"whisper"}`
	const overflowing = `{"w":{"dtype":"F32","shape":[4611686018427387904,4],"data_offsets":[0,0]}}`
	for want, c := range map[string]struct {
		config  string
		weights []byte
	}{
		"has no config.json":       {},
		`holds a "bert" model`:     {config: `{"model_type":"bert"}`},
		"has no model.safetensors": {config: whisper},
		"without LFS":              {config: whisper, weights: []byte("version https://git-lfs.github.com/spec/v1\n")},
		"cut short":                {config: whisper, weights: safetensors(`{"w":{"dtype":"F32","shape":[4],"data_offsets":[0,16]}}`, 8)},
		"does not fit":             {config: whisper, weights: safetensors(overflowing, 8)},
		"is of type I8":            {config: whisper, weights: safetensors(`{"w":{"dtype":"I8","shape":[4],"data_offsets":[0,4]}}`, 4)},
		"does not give the sizes":  {config: whisper, weights: safetensors(`{"__metadata__":{"format":"pt"}}`, 0)},
	} {
		dir := t.TempDir()
		if c.config != "" {
			os.WriteFile(filepath.Join(dir, "config.json"), []byte(c.config), 0o644)
		}
		if c.weights != nil {
			os.WriteFile(filepath.Join(dir, "model.safetensors"), c.weights, 0o644)
		}
		out := t.TempDir()
		err := Run(t.Context(), Job{Dir: dir, Out: filepath.Join(out, "model.bin"), Quant: Q8})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if left, _ := os.ReadDir(out); len(left) > 0 {
			t.Errorf("%s: left behind %v", want, left)
		}
	}
}

func FuzzHeader(f *testing.F) {
	f.Add(safetensors(`{"w":{"dtype":"F16","shape":[2,2],"data_offsets":[0,8]}}`, 8))
	f.Fuzz(func(t *testing.T, file []byte) {
		tensors, _ := readHeader(bytes.NewReader(file), int64(len(file)))
		for _, tensor := range tensors {
			if _, err := new(weights).read(t.Context(), tensor); err != nil {
				t.Errorf("accepted a tensor that cannot be read: %v", err)
			}
		}
	})
}
