// Package onnx runs ONNX models on the CPU, with the runtime's telemetry off.
package onnx

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	ort "github.com/yalue/onnxruntime_go"
)

var loading sync.Mutex

func start(library string) error {
	loading.Lock()
	defer loading.Unlock()
	if ort.IsInitialized() {
		return nil
	}
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	ort.SetSharedLibraryPath(library)
	if err := ort.InitializeEnvironment(ort.WithLogLevelError()); err != nil {
		return fmt.Errorf("loading %s: %w", library, err)
	}
	return ort.DisableTelemetry()
}

// Spec says what to load.
type Spec struct {
	Library         string // onnxruntime itself
	Model           string
	Inputs, Outputs []string
	Threads         int
}

// Model is a loaded model whose outputs are all float32.
type Model struct {
	session *ort.DynamicAdvancedSession
	outputs int
}

// Load loads a model, and the runtime if this is the first.
func Load(spec Spec) (*Model, error) {
	if err := start(spec.Library); err != nil {
		return nil, err
	}
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer destroy(options)
	// Threads that spin on after a run, and a memory arena, would cost an idle program CPU and memory.
	err = errors.Join(options.SetIntraOpNumThreads(spec.Threads), options.SetInterOpNumThreads(1), options.SetCpuMemArena(false),
		options.AddSessionConfigEntry("session.force_spinning_stop", "1"))
	if err != nil {
		return nil, err
	}
	session, err := ort.NewDynamicAdvancedSession(spec.Model, spec.Inputs, spec.Outputs, options)
	if err != nil {
		return nil, fmt.Errorf("loading %s: %w", spec.Model, err)
	}
	return &Model{session, len(spec.Outputs)}, nil
}

// Input is a tensor to run a model on.
type Input func() (ort.Value, error)

// Tensor makes an input of the given shape; with no shape it is a scalar.
func Tensor[T float32 | int64](data []T, shape ...int64) Input {
	return func() (ort.Value, error) {
		if len(shape) == 0 {
			return ort.NewScalar(data[0])
		}
		return ort.NewTensor(shape, data)
	}
}

// Run returns the values of each output.
func (m *Model) Run(inputs ...Input) ([][]float32, error) {
	var in []ort.Value
	out := make([]ort.Value, m.outputs)
	defer func() {
		for _, value := range slices.Concat(in, out) {
			if value != nil {
				destroy(value)
			}
		}
	}()
	for _, input := range inputs {
		value, err := input()
		if err != nil {
			return nil, err
		}
		in = append(in, value)
	}
	if err := m.session.Run(in, out); err != nil {
		return nil, err
	}
	results := make([][]float32, len(out))
	for i, value := range out {
		tensor, ok := value.(*ort.Tensor[float32])
		if !ok {
			return nil, fmt.Errorf("output %d of the model is not float32", i)
		}
		results[i] = slices.Clone(tensor.GetData())
	}
	return results, nil
}

// Close frees the model.
func (m *Model) Close() { destroy(m.session) }

// destroy frees a native object, which fails only for one that is already freed.
func destroy(object interface{ Destroy() error }) { _ = object.Destroy() }
