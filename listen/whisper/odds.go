package whisper

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	bindings "github.com/ggerganov/whisper.cpp/bindings/go"

	"jarvis/internal/base/heard"
)

const (
	// openingWindow is enough for the first second and a half of an utterance.
	openingWindow = 128
	// longestList is the most tokens of answers that whisper is shown before it weighs them.
	longestList = 200
	// hopeless is the log-probability below which an answer is not followed further.
	hopeless = -9
)

type tokens = []bindings.Token

// Odds returns the log-probability that speech opens with the likeliest of the phrases, or floor if none is above that.
func (m *Model) Odds(ctx context.Context, speech []float32, phrases []string, floor float64) (float64, error) {
	best := floor
	if len(phrases) == 0 {
		return best, nil
	}
	err := m.alone(ctx, func() error {
		openings, err := m.paths(phrases, 0)
		if err == nil {
			err = m.encode(speech, openingWindow)
		}
		if err != nil {
			return err
		}
		return m.walk(m.start(), 0, 0, openings, &best, func(_ int, odds float64) { best = odds })
	})
	return best, err
}

// weigh returns the log-probability of each answer being all that is said. Whisper is shown the answers first, as if they
// had just been said, which makes up for its liking for some words.
func (m *Model) weigh(ctx context.Context, speech []float32, answers []heard.Answer) ([]float64, error) {
	sums := make([]float64, len(answers))
	err := m.alone(ctx, func() error {
		var all []path
		var list []string
		for i, answer := range answers {
			paths, err := m.paths(sentences(answer), i)
			if err != nil {
				return err
			}
			all, list = append(all, paths...), append(list, capitalised(answer[0])+".")
		}
		shown, err := m.tokenise(strings.Join(list, " "))
		if err == nil {
			err = m.encode(speech, smallestWindow)
		}
		if err != nil {
			return err
		}
		prompt, floor := m.start(), float64(hopeless)
		if len(shown) <= longestList {
			prompt = slices.Concat(tokens{m.native.Whisper_token_prev()}, shown, prompt)
		}
		return m.walk(prompt, 0, 0, all, &floor, func(answer int, odds float64) { sums[answer] += math.Exp(odds) })
	})
	for i, sum := range sums {
		sums[i] = math.Log(sum)
	}
	return sums, err
}

// sentences are the ways in which whisper may write an answer that is said alone.
func sentences(answer heard.Answer) (all []string) {
	for _, spelling := range answer {
		for _, end := range []string{".", "!", "?"} {
			all = append(all, capitalised(spelling)+end, strings.ToLower(spelling)+end)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func capitalised(text string) string {
	letters := []rune(text)
	return strings.ToUpper(string(letters[:1])) + string(letters[1:])
}

// encode begins a whole run and ends it before its encoder, since only that can set the window.
func (m *Model) encode(speech []float32, window int) error {
	params := m.params()
	params.SetAudioCtx(min(wholeWindow, max(window, len(speech)/samplesPerPosition+32)))
	prepare(m.native, params, padded(speech))
	if err := m.native.Whisper_encode(0, m.threads); err != nil {
		return replies.Say("failed").Because(err).Err()
	}
	return nil
}

// start is the tokens that begin an English transcript with no timestamps.
func (m *Model) start() tokens {
	w := m.native
	if w.Whisper_is_multilingual() == 0 {
		return tokens{w.Whisper_token_sot(), w.Whisper_token_not()}
	}
	return tokens{w.Whisper_token_sot(), w.Whisper_token_lang(0), w.Whisper_token_transcribe(), w.Whisper_token_not()}
}

func (m *Model) tokenise(text string) (tokens, error) {
	room := make(tokens, len(text)+2)
	n, err := m.native.Whisper_tokenize(" "+text, room)
	if err != nil {
		return nil, fmt.Errorf("whisper cannot spell %.40q: %w", text, err)
	}
	return room[:n], nil
}

// path is the tokens that are still to come of one text.
type path struct {
	rest tokens
	id   int
}

func (m *Model) paths(texts []string, id int) (paths []path, err error) {
	for _, text := range texts {
		rest, err := m.tokenise(text)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path{rest: rest, id: id})
	}
	return paths, nil
}

// walk feeds tokens to the decoder after past ones, and follows each path for as long as its odds stay above floor.
// Reached is called at the end of one, and may raise the floor.
func (m *Model) walk(fed tokens, past int, soFar float64, paths []path, floor *float64, reached func(id int, odds float64)) error {
	if err := m.native.Whisper_decode(fed, past, m.threads); err != nil {
		return replies.Say("failed").Because(err).Err()
	}
	type branch struct {
		odds  float64
		paths []path
	}
	scores := logits(m.native, len(fed)-1)
	total, branches := logSum(scores), map[bindings.Token]branch{}
	for _, p := range paths {
		token := p.rest[0]
		odds := soFar + float64(scores[token]) - total
		if len(p.rest) > 1 {
			branches[token] = branch{odds, append(branches[token].paths, path{p.rest[1:], p.id})}
		} else if odds > *floor {
			reached(p.id, odds)
		}
	}
	for token, b := range branches {
		if b.odds <= *floor {
			continue
		}
		if err := m.walk(tokens{token}, past+len(fed), b.odds, b.paths, floor, reached); err != nil {
			return err
		}
	}
	return nil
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
