package convert

import "slices"

// GGUF's numbers for the types of metadata.
const (
	ggufUint32  = 4
	ggufInt32   = 5
	ggufFloat32 = 6
	ggufBool    = 7
	ggufString  = 8
	ggufArray   = 9

	ggufVersion   = 3
	ggufAlignment = 32
)

// field is one entry of a GGUF file's metadata.
type field struct {
	key   string
	kind  int
	value func(*writer)
}

func (w *writer) text(s string) {
	w.u64(int64(len(s)))
	w.bytes([]byte(s))
}

func (w *writer) align() { w.bytes(make([]byte, aligned(w.n)-w.n)) }

func aligned(n int64) int64 { return (n + ggufAlignment - 1) / ggufAlignment * ggufAlignment }

func textField(key, v string) field {
	return field{key: key, kind: ggufString, value: func(w *writer) { w.text(v) }}
}

func countField(key string, v int) field {
	return field{key: key, kind: ggufUint32, value: func(w *writer) { w.u32(v) }}
}

func floatField(key string, v float32) field {
	return field{key: key, kind: ggufFloat32, value: func(w *writer) { w.bytes(F32.encode([]float32{v})) }}
}

func falseField(key string) field {
	return field{key: key, kind: ggufBool, value: func(w *writer) { w.bytes([]byte{0}) }}
}

func textsField(key string, values []string) field {
	return field{key: key, kind: ggufArray, value: func(w *writer) {
		w.u32(ggufString)
		w.u64(int64(len(values)))
		for _, v := range values {
			w.text(v)
		}
	}}
}

func intsField(key string, values []int) field {
	return field{key: key, kind: ggufArray, value: func(w *writer) {
		w.u32(ggufInt32)
		w.u64(int64(len(values)))
		w.u32(values...)
	}}
}

// ggufTensor is a source tensor with the name and type that it gets in the file.
type ggufTensor struct {
	source tensor
	name   string
	quant  Quant
}

// writeGGUFHeader writes all that comes before the data. Each tensor's data must follow in order, aligned.
func writeGGUFHeader(out *writer, fields []field, tensors []ggufTensor) {
	out.bytes([]byte("GGUF"))
	out.u32(ggufVersion)
	out.u64(int64(len(tensors)))
	out.u64(int64(len(fields)))
	for _, f := range fields {
		out.text(f.key)
		out.u32(f.kind)
		f.value(out)
	}
	var offset int64
	for _, t := range tensors {
		out.text(t.name)
		out.u32(len(t.source.Shape))
		for _, n := range slices.Backward(t.source.Shape) {
			out.u64(int64(n))
		}
		out.u32(int(t.quant))
		out.u64(offset)
		offset += aligned(int64(t.quant.size(t.source.count())))
	}
	out.align()
}
