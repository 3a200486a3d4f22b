package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"jarvis/internal/base/audio"
	"jarvis/internal/base/writing"
	"jarvis/internal/os/sound"
	"jarvis/listen"
)

// Up to aRequest, a recording is heard as a turn would hear it. A longer one is heard a passage at a time.
const aRequest, longestRecording = 30 * time.Second, 4 * time.Hour

var errTooLong = fmt.Errorf("the recording is longer than %.0f hours, the most that Jarvis transcribes", longestRecording.Hours())

// recording is a short one in memory, or a long one that is open.
type recording struct {
	clip audio.Clip
	long *sound.File
}

func openRecording(path string, inPassages, whole bool) (recording, error) {
	file, isSound := sound.OpenFile(path)
	switch {
	case isSound && file.Length > longestRecording:
		file.Close()
		return recording{}, fmt.Errorf("%s: %w", path, errTooLong)
	case isSound && !whole && (file.Length > aRequest || (inPassages && file.Length > 0)):
		return recording{long: file}, nil
	}
	clip, err := audio.ReadWAV(path) // which also takes one whose header was never finished, and names what any other file is
	switch {
	case isSound && err != nil && file.Length == 0 && !whole:
		return recording{long: file}, nil
	case isSound && err != nil && file.Length <= audio.MaxFile:
		clip, err = readAll(file), nil
	}
	if isSound {
		file.Close()
	}
	return recording{clip: clip}, err
}

func readAll(file *sound.File) audio.Clip {
	all := audio.Clip{Rate: audio.SpeechRate}
	for second, err := file.Read(); err == nil && all.Duration() < audio.MaxFile; second, err = file.Read() {
		all = audio.Clip{Rate: second.Rate, Samples: append(all.Samples, second.Samples...)}
	}
	return all
}

func (c transcribeCommand) printsAsItHears() bool { return !c.JSON && len(c.Files) == 1 }

// hearLong goes on past a passage that cannot be recognised, and says where that is.
func (c transcribeCommand) hearLong(ctx context.Context, l *listen.Listener, file *sound.File) (text string, failed error) {
	defer file.Close()
	bar := progressbar.NewOptions(max(1, int(file.Length.Seconds())),
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetPredictTime(true), progressbar.OptionClearOnFinish())
	defer bar.Close()
	seconds := 0
	read := audio.Resampling(func() (audio.Clip, error) {
		_ = bar.Add(1) // past its end there is nothing more to show
		if seconds++; seconds > int(longestRecording.Seconds())+2 {
			return audio.Clip{}, errTooLong
		}
		return file.Read()
	})
	subtitles := &writing.Subtitles{To: os.Stdout, VTT: c.VTT}
	failed = subtitles.Begin()
	var passages []string
	err := l.HearRecording(ctx, read, func(p listen.Passage) {
		_ = bar.Clear() // it is drawn again with the next second
		if c.Spell {
			p.Text = writing.Spelt(p.Text)
		}
		var err error
		switch {
		case p.Err != nil:
			fmt.Fprintf(os.Stderr, "jarvis: the speech at %s is missing: %v\n", p.From.Round(time.Second), p.Err)
			err = errReported
		case c.SRT || c.VTT:
			err = subtitles.Add(p.Text, p.From, p.To)
		case c.printsAsItHears():
			_, err = fmt.Println(p.Text)
		default:
			passages = append(passages, p.Text)
		}
		failed = cmp.Or(failed, err)
	})
	return strings.Join(passages, " "), cmp.Or(err, failed)
}
