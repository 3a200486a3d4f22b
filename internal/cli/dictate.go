package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"jarvis/brain"
	"jarvis/brain/dictation"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/control"
)

type dictateCommand struct {
	Last  bool `xor:"instead" help:"Print the last dictation instead."`
	Retry bool `xor:"instead" help:"Recognise the parts that are missing from the last dictation again, and print them."`
	Text  bool `xor:"instead" help:"Print each line of standard input as it would be written, and type nothing."`
}

func (c dictateCommand) Run(h home.Home) error {
	switch {
	case c.Last:
		return printReply(h, control.Dictated)
	case c.Retry:
		return printReply(h, control.RetryDictation)
	case c.Text:
		return printWritten(h)
	}
	_, err := tell(h, control.Dictate)
	return err
}

func printWritten(h home.Home) error {
	settings, err := config.Load(h.Settings())
	if err != nil {
		return err
	}
	style := dictation.StyleOf(settings.Dictate.Replace, settings.Dictate.Tidy)
	lines := bufio.NewScanner(transform.NewReader(os.Stdin, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	lines.Buffer(nil, 4*brain.MaxText)
	for lines.Scan() {
		if _, err := fmt.Println((&dictation.Writer{Style: style}).Add(lines.Text())); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line is longer than %d bytes, the most that is taken", 4*brain.MaxText)
	}
	return lines.Err()
}
