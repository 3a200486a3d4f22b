package parakeet

import (
	"math"
	"slices"
	"strings"
	"time"

	"jarvis/internal/base/heard"
)

// frameTime is the length of one of the encoder's frames.
const frameTime = 80 * time.Millisecond

// decoder follows the model through the frames. At each step the model scores every token, and how many frames to move on by.
type decoder struct {
	*vocabulary
	frames, frame int
	// choose picks the token, given each one's probability and the likeliest move. It may shorten the move.
	choose func(d *decoder, p probabilities, move int) (token, chosenMove int)
	words  heard.Words
	buffer probabilities
}

// probabilities has one for each token.
type probabilities []float64

func (p probabilities) sum(tokens []int) (total float64) {
	for _, token := range tokens {
		total += p[token]
	}
	return total
}

func (p probabilities) likeliest(tokens []int) int {
	return slices.MaxFunc(tokens, func(a, b int) int { return int(math.Copysign(1, p[a]-p[b])) })
}

func softmax(into probabilities, scores []float32) probabilities {
	const negligible = 40 // below the top score
	top, total := slices.Max(scores), 0.0
	into = slices.Grow(into[:0], len(scores))[:len(scores)]
	for i, score := range scores {
		into[i] = math.Exp(float64(max(score-top, -negligible)))
		total += into[i]
	}
	for i := range into {
		into[i] /= total
	}
	return into
}

func (d *decoder) step(tokens, moves []float32) (token, move int) {
	d.buffer = softmax(d.buffer, tokens)
	token, move = d.choose(d, d.buffer, slices.Index(moves, slices.Max(moves)))
	if token == d.blank || d.pieces[token] == "" {
		token, move = d.blank, max(move, 1)
	} else {
		d.write(token, move, d.buffer)
	}
	d.frame += move
	return token, move
}

// sureness is a token's probability, leaving out doubt about its spelling and about which frame it belongs to.
func (d *decoder) sureness(p probabilities, token int) float64 {
	return min(1, p.sum(d.alike[d.sound(token)])/(1-p[d.blank]))
}

func (d *decoder) write(token, move int, p probabilities) {
	piece, opens := strings.CutPrefix(d.pieces[token], " ")
	if len(d.words) == 0 || (opens && d.words[len(d.words)-1].Text != "") {
		d.words = append(d.words, heard.Word{From: time.Duration(d.frame) * frameTime, Probability: 1})
	}
	word := &d.words[len(d.words)-1]
	word.Text += piece
	if sureness := d.sureness(p, token); sureness < word.Probability {
		word.Probability, word.Contested = sureness, false
		if sureness < 1/(1+rivalry) {
			_, word.Contested = d.runnerUp(p, token)
		}
	}
	if d.sound(token) != "" {
		word.To = time.Duration(d.frame+max(move, 1)) * frameTime
	}
}

// freely takes the likeliest token.
func freely(_ *decoder, p probabilities, move int) (int, int) {
	return slices.Index(p, slices.Max(p)), move
}

// rivalry is how likely a token must be, beside the likeliest, to begin a rival reading.
const rivalry = 0.15

// runnerUp returns the likeliest token of another sound, or the same token if none comes near it.
func (d *decoder) runnerUp(p probabilities, token int) (other int, found bool) {
	sound := d.sound(token)
	best := rivalry * p.sum(d.alike[sound])
	for otherSound, tokens := range d.alike {
		total := p.sum(tokens)
		if otherSound != sound && total > best {
			token, best, found = p.likeliest(tokens), total, true
		}
	}
	return token, found
}

// rival reads freely, but for taking the next best token where a word of an earlier reading was least sure.
type rival struct {
	doubted heard.Word
	passed  bool // that place
	found   bool // another token there
}

func (r *rival) choose(d *decoder, p probabilities, move int) (int, int) {
	token, _ := freely(d, p, move)
	isEarly := time.Duration(d.frame)*frameTime < r.doubted.From
	if r.passed || token == d.blank || isEarly || d.sureness(p, token) > r.doubted.Probability+0.001 {
		return token, move
	}
	r.passed = true
	token, r.found = d.runnerUp(p, token)
	return token, move
}

// dictated makes the model write a given text, in whichever tokens and at whichever frames it prefers, and adds up how
// likely it finds that.
type dictated struct {
	rest string // in lower case, without spaces
	odds float64
}

func (t *dictated) choose(d *decoder, p probabilities, move int) (int, int) {
	wordless := append([]int{d.blank}, d.alike[""]...)
	left := d.frames - 1 - d.frame
	if t.rest == "" || (p.sum(wordless) > 0.5 && max(move, 1) <= left) {
		t.odds += math.Log(p.sum(wordless))
		return p.likeliest(wordless), move
	}
	piece := ""
	for end := 1; end <= len(t.rest); end++ {
		tokens := d.alike[t.rest[:end]]
		if tokens != nil && (piece == "" || p.sum(tokens) > p.sum(d.alike[piece])) {
			piece = t.rest[:end]
		}
	}
	if piece == "" { // a letter that the model does not have
		t.rest, t.odds = "", math.Inf(-1)
		return d.blank, move
	}
	t.rest, t.odds = t.rest[len(piece):], t.odds+math.Log(p.sum(d.alike[piece]))
	if t.rest != "" {
		move = min(move, max(left, 0))
	}
	return p.likeliest(d.alike[piece]), move
}
