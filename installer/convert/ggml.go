package convert

import "slices"

// The parts that the files of whisper.cpp's two recognisers share.

const (
	ggmlMagic = 0x67676d6c
	// quantVersion is the layout of quantised blocks; whisper.cpp reads it from the thousands of the file type.
	quantVersion = 2
)

func (w *writer) filters(mels, bins int) {
	w.u32(mels, bins)
	w.bytes(F32.encode(melFilters(mels, bins)))
}

func (w *writer) tokens(tokens [][]byte) {
	w.u32(len(tokens))
	for _, token := range tokens {
		w.u32(len(token))
		w.bytes(token)
	}
}

func (w *writer) tensor(name string, shape []int, quant Quant, values []float32) {
	w.u32(len(shape), len(name), int(quant))
	for _, n := range slices.Backward(shape) {
		w.u32(n)
	}
	w.bytes([]byte(name))
	w.bytes(quant.encode(values))
}
