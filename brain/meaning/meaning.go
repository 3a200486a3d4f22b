// Package meaning compares sentences by what they mean.
package meaning

import "context"

// Embed gives a sentence's vector, of length 1.
type Embed func(ctx context.Context, text string) ([]float32, error)

// Likeness is the cosine between two vectors: about 0 for unrelated sentences, and 1 for the same.
func Likeness(a, b []float32) (sum float32) {
	for i := range min(len(a), len(b)) {
		sum += a[i] * b[i]
	}
	return sum
}
