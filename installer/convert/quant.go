package convert

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/x448/float16"
)

// Quant is how a tensor's values are stored. The numbers are ggml's own.
type Quant int

// The types that are written.
const (
	F32 Quant = 0
	F16 Quant = 1
	Q4  Quant = 2 // Q4_0
	Q8  Quant = 8 // Q8_0
)

// block is the number of values that share one scale.
const block = 32

// fileType is ggml's number for a file that is mostly of this type.
func (q Quant) fileType() int {
	if q == Q8 {
		return 7
	}
	return int(q)
}

// size is the number of bytes that n values take.
func (q Quant) size(n int) int {
	switch q {
	case F16:
		return 2 * n
	case Q4:
		return n / block * (2 + block/2)
	case Q8:
		return n / block * (2 + block)
	default:
		return 4 * n
	}
}

func (q Quant) encode(values []float32) []byte {
	out := make([]byte, 0, q.size(len(values)))
	switch q {
	case F32:
		for _, v := range values {
			out = binary.LittleEndian.AppendUint32(out, math.Float32bits(v))
		}
	case F16:
		for _, v := range values {
			out = appendHalf(out, v)
		}
	case Q4:
		for b := range slices.Chunk(values, block) {
			scale := extreme(b) / -8
			out = appendHalf(out, scale)
			inv := inverse(scale)
			for i := range block / 2 {
				out = append(out, min(15, byte(b[i]*inv+8.5))|min(15, byte(b[i+block/2]*inv+8.5))<<4)
			}
		}
	case Q8:
		for b := range slices.Chunk(values, block) {
			scale := float32(math.Abs(float64(extreme(b)))) / 127
			out = appendHalf(out, scale)
			inv := inverse(scale)
			for _, v := range b {
				out = append(out, byte(int8(math.Round(float64(v*inv)))))
			}
		}
	}
	return out
}

// extreme is the value furthest from zero, with its sign.
func extreme(values []float32) float32 {
	var far float32
	for _, v := range values {
		if v*v > far*far {
			far = v
		}
	}
	return far
}

func inverse(scale float32) float32 {
	if scale == 0 {
		return 0
	}
	return 1 / scale
}

func appendHalf(out []byte, v float32) []byte {
	return binary.LittleEndian.AppendUint16(out, float16.Fromfloat32(v).Bits())
}
