// Package convert turns a folder of safetensors into the files that whisper.cpp and llama.cpp load.
package convert

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Family is the kind of model in a folder, by its config.json.
type Family string

// The families that can be converted.
const (
	FamilyWhisper  Family = "whisper"
	FamilyLlama    Family = "llama"
	FamilyParakeet Family = "parakeet_tdt"
)

var writers = map[Family]func(context.Context, *writer, Job, *weights) error{
	FamilyWhisper: writeWhisper, FamilyLlama: writeLlama, FamilyParakeet: writeParakeet,
}

// Job is one conversion.
type Job struct {
	Dir      string
	Out      string
	Quant    Quant
	Progress func(done, total int64) // in bytes of the source; may be nil
}

// Detect reads the family of the model in dir.
func Detect(dir string) (Family, error) {
	var config struct {
		Family Family `json:"model_type"`
	}
	if err := readJSON(dir, "config.json", &config); err != nil {
		return "", err
	}
	if writers[config.Family] == nil {
		return "", fmt.Errorf("%s holds a %q model; Jarvis converts Whisper, Parakeet TDT and SmolLM-style Llama models, "+
			"and takes any other as a GGUF file", dir, config.Family)
	}
	return config.Family, nil
}

// Run converts job.Dir. The file appears under job.Out only when it is whole.
func Run(ctx context.Context, job Job) error {
	family, err := Detect(job.Dir)
	if err != nil {
		return err
	}
	weights, err := openWeights(job.Dir)
	if err != nil {
		return err
	}
	defer weights.close()
	weights.progress = job.Progress

	file, err := os.Create(job.Out + ".partial")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	out := &writer{to: bufio.NewWriterSize(file, 1<<20)}
	err = writers[family](ctx, out, job, weights)
	if err := errors.Join(err, out.to.Flush(), file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("converting %s: %w", job.Dir, err)
	}
	return os.Rename(file.Name(), job.Out)
}

func readJSON[T any](dir, name string, into *T) error {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%s has no %s", dir, name)
	}
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(dir, name), err)
	}
	return nil
}

// writer writes little-endian values. A failed write shows at the flush.
type writer struct {
	to *bufio.Writer
	n  int64
}

func (w *writer) bytes(p []byte) {
	_, _ = w.to.Write(p)
	w.n += int64(len(p))
}

func (w *writer) u32(values ...int) {
	for _, v := range values {
		w.bytes(binary.LittleEndian.AppendUint32(nil, uint32(v)))
	}
}

func (w *writer) u64(v int64) { w.bytes(binary.LittleEndian.AppendUint64(nil, uint64(v))) }
