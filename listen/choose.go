package listen

import (
	"context"
	"math"
	"slices"
	"time"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/spoken"
)

const (
	// certain is the probability from which a reading that is one of the answers needs no weighing.
	certain = 0.8
	// agreement is what an answer's log-probability gains when the free reading is that answer too.
	agreement = 2.0
	// None of the answers was said if their log-probability together is below fits, or the likeliest lacks this share of it.
	fits, leadingShare = -1.3, 0.4
	// Sound that lasts longer than this, and the next for each word of the longest answer, is none of them.
	answerTime, answerTimeForEachWord = 2 * time.Second, 500 * time.Millisecond
)

// Choose returns the answer that is said in a clip, or none if none fits.
func (l *Listener) Choose(ctx context.Context, clip audio.Clip, answers []heard.Answer) (heard.Words, error) {
	var said []utterance
	err := eachUtterance(ctx, l.feedOf(clip.Resample(audio.SpeechRate).Samples), ofARequest, func(u utterance) { said = append(said, u) })
	if err != nil || len(said) != 1 {
		return nil, err
	}
	first, _ := l.models.Recognisers()
	free, err := first.Recognise(ctx, said[0].sound(wide), Options{Quick: true})
	if err != nil {
		return nil, err
	}
	return l.choose(ctx, said[0], l.withoutFillers(ctx, free), answers)
}

// expecting is recognise, but for taking one of the answers where that fits.
func (l *reader) expecting(answers []heard.Answer) recognition {
	return func(ctx context.Context, latest func() utterance) (heard.Speech, error) {
		speech, err := l.recognise(ctx, latest)
		if err != nil || len(answers) == 0 {
			return speech, err
		}
		chosen, err := l.choose(ctx, latest(), speech.Words, answers)
		switch {
		case chosen != nil:
			return heard.Speech{Words: chosen}, nil
		case err == nil && indexOf(speech.Words, answers) >= 0: // it only seemed to be one
			return heard.Speech{}, nil
		}
		return speech, nil // also after a failure to weigh
	}
}

func indexOf(words heard.Words, answers []heard.Answer) int {
	said := spoken.Plain(words.Text())
	return slices.IndexFunc(answers, func(a heard.Answer) bool {
		return slices.ContainsFunc(a, func(spelling string) bool { return spoken.Plain(spelling) == said })
	})
}

// choose weighs the answers by their odds, since a lone word is often misspelt when it is transcribed freely.
func (l *Listener) choose(ctx context.Context, u utterance, free heard.Words, answers []heard.Answer) (heard.Words, error) {
	sound, said := u.sound(wide), indexOf(free, answers)
	if said >= 0 && free.Least() >= certain {
		return heard.Sure(answers[said][0]), nil
	}
	isNoise := u.isFaint() && (said < 0 || free.Least() < likely)
	if isNoise || (said < 0 && isMoreThanAnAnswer(sound, free, answers)) {
		return nil, nil
	}
	judge, second := l.models.Recognisers()
	if second != nil {
		judge = second
	}
	odds, err := judge.Weigh(ctx, sound, answers)
	if err != nil {
		return nil, err
	}
	if said >= 0 && free.Least() >= aGuess {
		odds[said] += agreement
	}
	best, total := slices.Max(odds), 0.0
	for _, o := range odds {
		total += math.Exp(o)
	}
	if math.Log(total) < fits || math.Exp(best) < leadingShare*total {
		return nil, nil
	}
	return heard.Sure(answers[slices.Index(odds, best)][0]), nil
}

// isMoreThanAnAnswer reports whether the sound is too long for any, or clearly has more words: "no idea" is not "no".
func isMoreThanAnAnswer(sound []float32, free heard.Words, answers []heard.Answer) bool {
	most := 0
	for _, spelling := range slices.Concat(answers...) {
		most = max(most, len(spoken.Tokenise(spoken.Plain(spelling)).Tokens))
	}
	return len(sound) > audio.Count(answerTime+answerTimeForEachWord*time.Duration(most)) || (len(free) > most && free.Least() >= likely)
}
