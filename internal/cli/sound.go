package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"jarvis/brain"
	"jarvis/installer/models"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/listen"
	"jarvis/speak"
)

type wakeCommand struct {
	Files []string `arg:"" name:"file" help:"WAV files."`
	Name  string   `help:"Listen for this name, and not the one in the settings."`
}

type wakes struct {
	File  string `json:"file"`
	Wakes int    `json:"wakes"`
	Error string `json:"error,omitempty"`
}

// Run goes on past a file that cannot be read, and fails at the end.
func (c wakeCommand) Run(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) (failed error) {
	name := cmp.Or(c.Name, settings.Assistant.Name)
	if len(name) > 100 || !strings.ContainsFunc(name, unicode.IsLetter) {
		return errors.New("a name needs letters, and may have 100 characters")
	}
	engines := newEngines(ctx, h, cache, settings)
	_ = engines.MiniLM.Load(ctx) // without its list of words, every word passes
	listener := engines.Hearing.Listener(nil)
	for _, file := range c.Files {
		w := wakes{File: file}
		clip, err := audio.ReadWAV(file)
		if err != nil {
			fmt.Fprintln(os.Stderr, "jarvis:", err)
			w.Error, failed = err.Error(), errReported
		} else {
			w.Wakes, err = listener.Wakes(ctx, listen.Name(name), clip)
			if err != nil {
				return err
			}
		}
		if err := printJSON(w); err != nil {
			return err
		}
	}
	return failed
}

type sayCommand struct {
	Text []string `arg:"" help:"What to say."`
	Out  string   `placeholder:"FILE.wav" help:"Write the speech to a file instead."`
}

func (c sayCommand) Run(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) error {
	text := strings.Join(c.Text, " ")
	if n := utf8.RuneCountInString(text); n > brain.MaxText {
		return fmt.Errorf("the text has %d characters, and the limit is %d", n, brain.MaxText)
	}
	if len(speak.Sentences(text)) == 0 {
		return errors.New("the text has no words to say")
	}
	speaker := newEngines(ctx, h, cache, settings).Voices.Speaker(nil)
	defer speaker.Close()
	if c.Out == "" {
		return speaker.Say(ctx, text, func() {})
	}
	clip, err := speaker.Render(ctx, text)
	if err != nil {
		return err
	}
	return os.WriteFile(c.Out, clip.WAV(), 0o644)
}
