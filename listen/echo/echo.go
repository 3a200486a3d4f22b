// Package echo takes the sound of Jarvis's own voice out of what the microphone heard.
package echo

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"
)

const (
	frame, hop = 1024, 256
	// The room is modelled from a frame before the echo's first arrival to about 200 ms after it.
	earliest, taps = -2, 14
	rounds         = 3
	// residue is the share of the echo's power that subtraction is expected to leave.
	residue   = 0.08
	mostAdded = 0.01
)

// Remove returns heard without the echo of played. Both end at about the same moment, and played should begin a second
// earlier. The delay and the room's response are estimated from these two alone, so nothing has to be calibrated.
func Remove(heard, played []float32) []float32 {
	if len(played) == 0 || len(heard) < frame {
		return heard
	}
	frames := len(heard)/hop + frame/hop
	offset, found := alignment(heard, played)
	if !found { // as with headphones; a fit would only eat into the user's words
		return heard
	}
	mixed := spectra(heard, hop-frame, frames)
	source := spectra(played, offset+hop-frame-(earliest+taps-1)*hop, frames+taps-1)
	for bin := range mixed {
		mixed[bin] = subtract(mixed[bin], source[bin])
	}
	if rest := samples(mixed, len(heard)); added(heard, rest) < mostAdded {
		return rest
	}
	return heard
}

// added is the energy that a subtraction has put where there was little, as a share of what was heard. It is high when a
// word of the user's only happens to be like one that was played, since the rest of the supposed echo is then missing.
func added(heard, rest []float32) float64 {
	var sum, total float64
	for at := 0; at+frame <= len(heard); at += frame {
		var before, after float64
		for i := at; i < at+frame; i++ {
			before, after = before+float64(heard[i]*heard[i]), after+float64(rest[i]*rest[i])
		}
		sum, total = sum+max(0, after-4*before), total+before
	}
	return sum / total
}

// alignment finds the place in played that heard begins with, if one stands out.
func alignment(heard, played []float32) (offset int, found bool) {
	n := 1
	for n < len(heard)+len(played) {
		n *= 2
	}
	fft := fourier.NewFFT(n)
	a, b := fft.Coefficients(nil, cut(heard, 0, n)), fft.Coefficients(nil, cut(played, 0, n))
	for i := range a {
		a[i] = b[i] * cmplx.Conj(a[i])
		a[i] /= complex(math.Pow(cmplx.Abs(a[i]), 0.7)+1e-9, 0) // whitened, or the pitch would give many peaks
	}
	best, correlation := 0, fft.Sequence(nil, a)
	for i, c := range correlation {
		if math.Abs(c) > math.Abs(correlation[best]) {
			best = i
		}
	}
	var rival float64
	for i, c := range correlation {
		if apart := (i - best + n) % n; min(apart, n-apart) > taps*hop {
			rival = max(rival, math.Abs(c))
		}
	}
	offset = best
	if best > len(played) {
		offset -= n
	}
	return offset, math.Abs(correlation[best]) > 1.5*rival
}

// cut returns n samples from start on, with silence where there are none.
func cut(samples []float32, start, n int) []float64 {
	part := make([]float64, n)
	for i := max(0, -start); i < n && start+i < len(samples); i++ {
		part[i] = float64(samples[start+i])
	}
	return part
}

var hann = func() (w [frame]float64) {
	for i := range w {
		w[i] = 0.5 - 0.5*math.Cos(2*math.Pi*float64(i)/frame)
	}
	return w
}()

// spectra gives each frequency's course over the frames.
func spectra(samples []float32, start, frames int) [][]complex128 {
	fft, bins := fourier.NewFFT(frame), make([][]complex128, frame/2+1)
	for t := range frames {
		part := cut(samples, start+t*hop, frame)
		for i := range part {
			part[i] *= hann[i]
		}
		for bin, c := range fft.Coefficients(nil, part) {
			bins[bin] = append(bins[bin], c)
		}
	}
	return bins
}

func samples(bins [][]complex128, n int) []float32 {
	const overlap = 1.5 // the sum of the squared windows
	fft, out, spectrum := fourier.NewFFT(frame), make([]float32, n), make([]complex128, len(bins))
	for t := range bins[0] {
		for bin := range bins {
			spectrum[bin] = bins[bin][t]
		}
		for i, s := range fft.Sequence(nil, spectrum) {
			at := (t+1)*hop - frame + i
			if at >= 0 && at < n {
				out[at] += float32(s * hann[i] / frame / overlap)
			}
		}
	}
	return out
}

func power(c complex128) float64 { return real(c)*real(c) + imag(c)*imag(c) }

// subtract fits delayed copies of source to mixed by least squares, one at a time, and damps what the fit leaves of them.
func subtract(mixed, source []complex128) []complex128 {
	rest := append([]complex128{}, mixed...)
	for step := range rounds * taps {
		delay := (step - earliest) % taps // the first arrival is fitted first
		delayed := source[taps-1-delay:][:len(rest)]
		var along complex128
		energy := 1e-9
		for t, s := range delayed {
			along, energy = along+rest[t]*cmplx.Conj(s), energy+power(s)
		}
		gain := along * complex(1/energy, 0)
		for t, s := range delayed {
			rest[t] -= gain * s
		}
	}
	var ringing float64
	for t, r := range rest {
		ringing = max(power(mixed[t]-r), 0.7*ringing)
		rest[t] *= complex(max(0, 1-residue*ringing/(power(r)+1e-12)), 0)
	}
	return rest
}
