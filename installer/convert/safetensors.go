package convert

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/x448/float16"
)

// maxHeader bounds the list of tensors at the start of a file. Real ones take under 1 MB.
const maxHeader = 16 << 20

var bytesPerValue = map[string]int64{"F32": 4, "F16": 2, "BF16": 2, "I64": 8}

type tensor struct {
	DType   string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`

	name string
	data *io.SectionReader
}

// weights are the tensors of every safetensors file in a folder, in order of name.
type weights struct {
	tensors     []tensor
	files       []*os.File
	progress    func(done, total int64)
	done, total int64
}

func openWeights(dir string) (*weights, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	w := &weights{}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".safetensors") {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if err := w.add(path); err != nil {
			w.close()
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if len(w.files) == 0 {
		return nil, fmt.Errorf("%s has no model.safetensors", dir)
	}
	slices.SortFunc(w.tensors, func(a, b tensor) int { return cmp.Compare(a.name, b.name) })
	return w, nil
}

func (w *weights) add(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	w.files = append(w.files, file)
	info, err := file.Stat()
	if err != nil {
		return err
	}
	tensors, err := readHeader(file, info.Size())
	for _, t := range tensors {
		w.total += t.data.Size()
	}
	w.tensors = append(w.tensors, tensors...)
	return err
}

func readHeader(file io.ReaderAt, size int64) ([]tensor, error) {
	var length uint64
	start := io.NewSectionReader(file, 0, size)
	if binary.Read(start, binary.LittleEndian, &length) != nil || length > maxHeader {
		return nil, fmt.Errorf("not a safetensors file (its header would be over %d MB); "+
			"a git checkout without LFS holds only a pointer", maxHeader>>20)
	}
	var header map[string]tensor
	if err := json.NewDecoder(io.LimitReader(start, int64(length))).Decode(&header); err != nil {
		return nil, fmt.Errorf("not a safetensors file: %w", err)
	}
	delete(header, "__metadata__")

	base := 8 + int64(length)
	var tensors []tensor
	for name, t := range header {
		want, known := bytesPerValue[t.DType]
		isCounter := t.DType == "I64" && len(t.Shape) == 0 // batch normalisation keeps one
		if !known || (t.DType == "I64" && !isCounter) {
			return nil, fmt.Errorf("tensor %s is of type %s; only F32, F16 and BF16 can be converted", name, t.DType)
		}
		for _, n := range t.Shape {
			if n <= 0 || want > size/int64(n) {
				return nil, fmt.Errorf("tensor %s of shape %v does not fit; the file is cut short or damaged", name, t.Shape)
			}
			want *= int64(n)
		}
		from, to := t.Offsets[0], t.Offsets[1]
		if (len(t.Shape) == 0 && !isCounter) || from < 0 || to < from || to-from != want || to > size-base {
			return nil, fmt.Errorf("tensor %s does not fit; the file is cut short or damaged", name)
		}
		t.name, t.data = name, io.NewSectionReader(file, base+from, want)
		tensors = append(tensors, t)
	}
	return tensors, nil
}

func (w *weights) close() {
	for _, file := range w.files {
		file.Close()
	}
}

func (t tensor) count() int { return int(t.data.Size() / bytesPerValue[t.DType]) }

func (w *weights) find(name string) (tensor, bool) {
	i := slices.IndexFunc(w.tensors, func(t tensor) bool { return t.name == name })
	if i < 0 {
		return tensor{}, false
	}
	return w.tensors[i], true
}

// read returns a tensor's values. A counter reads as zero.
func (w *weights) read(ctx context.Context, t tensor) ([]float32, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	raw := make([]byte, t.data.Size())
	if _, err := t.data.ReadAt(raw, 0); err != nil {
		return nil, err
	}
	values := make([]float32, t.count())
	switch t.DType {
	case "F32":
		for i := range values {
			values[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
		}
	case "F16":
		for i := range values {
			values[i] = float16.Frombits(binary.LittleEndian.Uint16(raw[2*i:])).Float32()
		}
	case "BF16":
		for i := range values {
			values[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*i:])) << 16)
		}
	}
	w.done += t.data.Size()
	if w.progress != nil {
		w.progress(w.done, w.total)
	}
	return values, nil
}
