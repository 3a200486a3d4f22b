package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"jarvis/brain/reflex"
	"jarvis/installer/models"
	"jarvis/internal/app"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/base/heard"
	"jarvis/internal/base/home"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/writing"
	"jarvis/listen"
)

type transcribeCommand struct {
	Files []string `arg:"" name:"file" help:"WAV, MP3 or FLAC files."`
	SRT   bool     `xor:"form" help:"Print SubRip subtitles."`
	VTT   bool     `xor:"form" help:"Print WebVTT subtitles."`
	Spell bool     `help:"Write spoken letters and digits as one word."`
	JSON  bool     `xor:"form" help:"Print an object for each file, with the time that it took."`
	Full  bool     `help:"Use whisper, with its whole 30-second window."`
	Among []string `placeholder:"ANSWER" help:"Choose among these words or phrases, and print nothing if none fits."`
}

// The limits of --among.
const mostAnswers, longestAnswer = 200, 60

func (c transcribeCommand) Validate() error {
	if (c.SRT || c.VTT) && (len(c.Files) > 1 || len(c.Among) > 0) {
		return errors.New("subtitles are made for one file at a time, and without --among")
	}
	if len(c.Among) > mostAnswers {
		return fmt.Errorf("--among has %d answers, and the limit is %d", len(c.Among), mostAnswers)
	}
	for _, answer := range c.Among {
		if len(answer) > longestAnswer || spoken.Plain(answer) == "" {
			return fmt.Errorf("each answer of --among needs a word, and may have %d characters; %.70q does not fit", longestAnswer, answer)
		}
	}
	return nil
}

type transcript struct {
	File  string `json:"file"`
	Text  string `json:"text"`
	Ask   string `json:"ask,omitempty"` // the question that a turn would ask about a doubtful word
	MS    int64  `json:"ms"`
	Model string `json:"model,omitempty"`
	Error string `json:"error,omitempty"`
}

// Run goes on past a file that cannot be read, and fails at the end.
func (c transcribeCommand) Run(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) (failed error) {
	engines := newEngines(ctx, h, cache, settings)
	engines.Hearing.FullWindow = c.Full
	commands, listener := engines.Commands.Reflex(), engines.Hearing.Listener(nil)
	load := sync.OnceValue(func() error { return loadHearing(ctx, engines) }) // not for files that cannot be read
	for _, file := range c.Files {
		t := transcript{File: file}
		sound, err := openRecording(file, c.SRT || c.VTT, len(c.Among) > 0)
		if err != nil {
			fmt.Fprintln(os.Stderr, "jarvis:", err)
			t.Error, failed = err.Error(), errReported
		} else {
			if err := load(); err != nil {
				return err
			}
			start := time.Now()
			if sound.long != nil {
				t.Text, err = c.hearLong(ctx, listener, sound.long)
			} else {
				t.Text, t.Ask, err = c.hear(ctx, listener, commands, sound.clip)
			}
			if errors.Is(err, errReported) {
				failed = err
			} else if err != nil {
				return err
			}
			t.MS, t.Model = time.Since(start).Milliseconds(), engines.Hearing.SpeechModel()
			if sound.long != nil && c.printsAsItHears() {
				continue
			}
		}
		if err := c.print(t); err != nil {
			return err
		}
	}
	return failed
}

// loadHearing fetches and loads all that hearing uses.
func loadHearing(ctx context.Context, engines *app.Engines) error {
	if err := engines.Hearing.Load(ctx); err != nil {
		return err
	}
	engines.Hearing.FetchSecondOpinion(ctx)
	_ = engines.MiniLM.Load(ctx) // without its list of words, every word passes
	return ctx.Err()
}

func (c transcribeCommand) hear(
	ctx context.Context, l *listen.Listener, commands *reflex.Reflex, clip audio.Clip,
) (text, ask string, err error) {
	if len(c.Among) > 0 {
		var answers []heard.Answer
		for _, answer := range c.Among {
			answers = append(answers, spoken.Spellings(strings.TrimSpace(answer)))
		}
		chosen, err := l.Choose(ctx, clip, answers)
		return chosen.Text(), "", err
	}
	speech, err := l.HearClip(ctx, clip)
	if c.Spell {
		isForeign := func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }
		if strings.ContainsFunc(speech.Text(), isForeign) && speech.SecondOpinion != nil { // letters tell no language
			speech.Words = speech.SecondOpinion(ctx)
		}
		return writing.Spelt(speech.Text()), "", err
	}
	verdict := reflex.Weigh(ctx, speech, func(text string) (reflex.Command, bool) { return commands.Match(ctx, text) })
	if verdict.Command.Intent == reflex.Clarify {
		ask = verdict.Command.Ask
	}
	return verdict.Text, ask, err
}

func (c transcribeCommand) print(t transcript) (err error) {
	switch {
	case c.JSON:
		err = printJSON(t)
	case t.Error != "":
	case len(c.Files) > 1:
		_, err = fmt.Printf("%s\t%s\n", t.File, t.Text)
	default:
		_, err = fmt.Println(t.Text)
	}
	return err
}
