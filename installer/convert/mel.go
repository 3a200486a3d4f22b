package convert

import "math"

const nyquist = 8000.0

// melFilters computes a filter bank, mels rows of bins: triangles of equal area on Slaney's scale,
// which is linear below 1 kHz (mel 15) and logarithmic above.
func melFilters(mels, bins int) []float32 {
	logStep := math.Log(6.4) / 27
	top := 15 + math.Log(nyquist/1000)/logStep
	edge := func(i int) float64 {
		mel := top * float64(i) / float64(mels+1)
		if mel < 15 {
			return mel * 1000 / 15
		}
		return 1000 * math.Exp((mel-15)*logStep)
	}
	filters := make([]float32, 0, mels*bins)
	for m := range mels {
		low, peak, high := edge(m), edge(m+1), edge(m+2)
		for bin := range bins {
			hz := nyquist * float64(bin) / float64(bins-1)
			height := max(0, min((hz-low)/(peak-low), (high-hz)/(high-peak)))
			filters = append(filters, float32(height*2/(high-low)))
		}
	}
	return filters
}
