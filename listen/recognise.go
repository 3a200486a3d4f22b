package listen

import (
	"context"
	"log/slog"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/spoken"
)

// From likely on, a word is more probably right than wrong. The words that are made of a noise stay below aGuess.
const likely, aGuess = 0.5, 0.45

// view is some sound as a recogniser is given it, and what it made of that.
type view struct {
	sound   []float32
	options Options
	words   heard.Words
}

func (l *Listener) look(ctx context.Context, r Recogniser, sound []float32, spare int) (view, error) {
	v := view{sound: sound, options: Options{Spare: spare}}
	if r.Traits().TakesHint {
		v.options.Hint = l.settings().Vocabulary().Terms
	}
	words, err := r.Recognise(ctx, sound, v.options)
	v.words = l.withoutFillers(ctx, words)
	return v, err
}

func (v view) isSure() bool { return len(v.words) > 0 && v.words.Least() >= likely }

// sureness is the mean log-probability of the words.
func (v view) sureness() float64 {
	if len(v.words) == 0 {
		return math.Inf(-1)
	}
	sum := 0.0
	for _, word := range v.words {
		sum += math.Log(word.Probability)
	}
	return sum / float64(len(v.words))
}

// surestView looks at the speech closely. If a command comes out doubtful, or anything empty, it looks again with the widest margins.
func (l *Listener) surestView(ctx context.Context, r Recogniser, latest func() utterance) (view, error) {
	u := latest()
	near, err := l.look(ctx, r, u.sound(closest), u.spare())
	isLong := len(near.words) > 0 && len(near.sound) > audio.Count(shortSound)
	if err != nil || near.isSure() || isLong || u.supposed || !r.Traits().HasRivals {
		return near, err
	}
	far, err := l.look(ctx, r, latest().sound(widest), 0)
	if err == nil && far.sureness() > near.sureness() {
		return far, nil
	}
	return near, ctx.Err()
}

// reader recognises the utterances of one recording.
type reader struct {
	*Listener
	foreign atomic.Bool // its last whole sentence was not in English
}

// recognise is the recognition of an utterance that has ended, or may have.
func (l *reader) recognise(ctx context.Context, latest func() utterance) (heard.Speech, error) {
	first, second := l.models.Recognisers()
	if latest().supposed && !first.Traits().HasRivals { // its words for a noise could not be told from real ones
		return heard.Speech{}, nil
	}
	v, err := l.surestView(ctx, first, latest)
	if err != nil {
		return heard.Speech{}, err
	}
	if latest().isFaint() && !v.isSure() {
		return heard.Speech{}, nil
	}
	speech := heard.Speech{Words: v.words}
	if first.Traits().HasRivals {
		speech.Rival = func(ctx context.Context, doubted heard.Word) heard.Words {
			return l.opinion(ctx, first, v.sound, Options{Spare: v.options.Spare, Doubted: &doubted})
		}
	}
	if second == nil {
		return speech, nil
	}
	var opinion heard.Words
	speech.SecondOpinion = func(ctx context.Context) heard.Words {
		if opinion == nil {
			opinion = l.opinion(ctx, second, latest().sound(wide), Options{Quick: true})
		}
		return opinion
	}
	if english := l.inEnglish(ctx, first, v.sound, speech); english != nil {
		return heard.Speech{Words: english}, nil
	}
	if len(speech.Words) == 1 {
		speech = l.loneWord(ctx, speech)
	}
	return speech, ctx.Err()
}

// loneWord takes a second opinion on a word that has no neighbours to be told by, unless it is sure and one that Jarvis is
// often told: "six" is said to it more often than "sex". Two different guesses are what a cough gives, and are no word.
func (l *reader) loneWord(ctx context.Context, speech heard.Speech) heard.Speech {
	own := l.settings().Vocabulary().words()
	isUsual := func(words heard.Words) bool {
		tokens := spoken.Tokenise(words.Text()).Tokens
		_, isNumber := spoken.ParseNumber(tokens)
		return len(tokens) == 1 && (isNumber || own[tokens[0].Word])
	}
	isGuess := speech.Least() < aGuess
	if (isUsual(speech.Words) && !isGuess) || l.foreign.Load() {
		return speech
	}
	second := speech.SecondOpinion(ctx)
	alike := len(second) > 0 && spoken.Unlikeness(speech.Text(), second.Text()) <= sameWords
	switch {
	case alike && isUsual(second) && !isUsual(speech.Words):
		first := speech.Words
		return heard.Speech{Words: second, SecondOpinion: func(context.Context) heard.Words { return first }}
	case isGuess && !alike && (len(second) == 0 || second.Least() < aGuess):
		return heard.Speech{}
	}
	return speech
}

// opinion is a further reading. The first stands without it, so a failure gives none.
func (l *Listener) opinion(ctx context.Context, r Recogniser, sound []float32, options Options) heard.Words {
	words, err := r.Recognise(ctx, sound, options)
	if err != nil && ctx.Err() == nil {
		slog.Warn("no second reading was had", "error", err)
	}
	return l.withoutFillers(ctx, words)
}

// withoutFillers drops the sounds of hesitation from English, and leaves nothing of a cough. In German, "um" is a word.
func (l *Listener) withoutFillers(ctx context.Context, words heard.Words) heard.Words {
	isFiller := func(w heard.Word) bool {
		tokens := spoken.Tokenise(w.Text).Tokens
		return len(tokens) > 0 && fillers.Leading(tokens) == len(tokens) && w.Text != "mm" && w.Text != "mm."
	}
	rest := slices.DeleteFunc(slices.Clone(words), isFiller)
	if len(rest) == len(words) || (len(rest) > 0 && !l.isEnglish(ctx, rest)) {
		return words
	}
	if len(rest) > 0 && isFiller(words[0]) {
		letters := []rune(rest[0].Text)
		letters[0] = unicode.ToUpper(letters[0])
		rest[0].Text = string(letters)
	}
	return rest
}

// glancing returns the recognition of speech that is under way, or nil if the recogniser has none.
func (l *Listener) glancing() recognition {
	first, _ := l.models.Recognisers()
	if !first.Traits().Glances {
		return nil
	}
	return func(ctx context.Context, latest func() utterance) (heard.Speech, error) {
		u := latest()
		words, err := first.Recognise(ctx, u.sound(closest), Options{Spare: u.spare(), Glance: true})
		words = l.withoutFillers(ctx, words)
		for len(words) > 0 && words[len(words)-1].Probability < likely {
			words = words[:len(words)-1]
		}
		if len(words) == 0 || (len(words) < 3 && !l.isEnglish(ctx, words)) {
			return heard.Speech{}, err
		}
		last := &words[len(words)-1]
		last.Text = strings.TrimRight(last.Text, ".?!") // the sentence has not ended
		return heard.Speech{Words: words}, err
	}
}
