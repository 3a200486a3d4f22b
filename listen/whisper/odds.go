package whisper

import (
	"context"
	"fmt"
	"math"
	"slices"

	bindings "github.com/ggerganov/whisper.cpp/bindings/go"
)

// openingWindow is enough for the first second and a half of an utterance.
const openingWindow = 128

// Odds returns the log-probability that speech opens with the likeliest of the phrases, or floor if none is above that.
func (m *Model) Odds(ctx context.Context, speech []float32, phrases []string, floor float64) (float64, error) {
	if err := m.lock(ctx); err != nil {
		return floor, err
	}
	defer m.unlock()
	if len(phrases) == 0 {
		return floor, nil
	}
	// Only a whole run can set the window, so one is begun and ended before its encoder.
	params := m.params()
	params.SetAudioCtx(max(openingWindow, len(speech)/samplesPerPosition+32))
	prepare(m.native, params, padded(speech))
	if err := m.native.Whisper_encode(0, m.threads); err != nil {
		return floor, fmt.Errorf("whisper failed: %w", err)
	}
	var openings [][]bindings.Token
	for _, phrase := range phrases {
		tokens := make([]bindings.Token, len(phrase)+2)
		n, err := m.native.Whisper_tokenize(" "+phrase, tokens)
		if err != nil {
			return floor, fmt.Errorf("whisper cannot spell %q: %w", phrase, err)
		}
		openings = append(openings, tokens[:n])
	}
	prompt := []bindings.Token{m.native.Whisper_token_sot(), m.native.Whisper_token_lang(0), m.native.Whisper_token_transcribe(), m.native.Whisper_token_not()}
	if m.native.Whisper_is_multilingual() == 0 {
		prompt = slices.Delete(prompt, 1, 3)
	}
	return m.likeliest(prompt, 0, openings, 0, floor)
}

// likeliest feeds tokens to the decoder after past ones, and follows each of the rests for as long as it can beat best.
func (m *Model) likeliest(tokens []bindings.Token, past int, rests [][]bindings.Token, soFar, best float64) (float64, error) {
	if slices.ContainsFunc(rests, func(rest []bindings.Token) bool { return len(rest) == 0 }) {
		return soFar, nil
	}
	err := m.native.Whisper_decode(tokens, past, m.threads)
	if err != nil {
		return best, fmt.Errorf("whisper failed: %w", err)
	}
	type branch struct {
		odds  float64
		rests [][]bindings.Token
	}
	scores := logits(m.native, len(tokens)-1)
	total, branches := logSum(scores), map[bindings.Token]branch{}
	for _, rest := range rests {
		branches[rest[0]] = branch{soFar + float64(scores[rest[0]]) - total, append(branches[rest[0]].rests, rest[1:])}
	}
	for token, b := range branches {
		if b.odds > best && err == nil {
			best, err = m.likeliest([]bindings.Token{token}, past+len(tokens), b.rests, b.odds, best)
		}
	}
	return best, err
}

func logSum(scores []float32) float64 {
	top, sum := slices.Max(scores), 0.0
	for _, score := range scores {
		if score > top-16 {
			sum += math.Exp(float64(score - top))
		}
	}
	return float64(top) + math.Log(sum)
}
