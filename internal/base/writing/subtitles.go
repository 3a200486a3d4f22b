package writing

import (
	"fmt"
	"io"
	"strings"
	"time"
	"unicode/utf8"
)

// Subtitles writes SubRip, or WebVTT.
type Subtitles struct {
	To  io.Writer
	VTT bool

	cues int
}

// Begin writes what comes before the first cue.
func (s *Subtitles) Begin() (err error) {
	if s.VTT {
		_, err = io.WriteString(s.To, "WEBVTT\n\n")
	}
	return err
}

// Add writes a passage as cues of two lines, each with its share of the time.
func (s *Subtitles) Add(text string, from, to time.Duration) error {
	lines := wrapped(text)
	left := utf8.RuneCountInString(strings.Join(lines, ""))
	for len(lines) > 0 {
		cue := lines[:min(2, len(lines))]
		length := utf8.RuneCountInString(strings.Join(cue, ""))
		end := from + (to-from)*time.Duration(length)/time.Duration(left)
		words := strings.Join(cue, "\n")
		if s.cues++; s.VTT {
			words = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(words)
		}
		if _, err := fmt.Fprintf(s.To, "%d\n%s --> %s\n%s\n\n", s.cues, s.stamp(from), s.stamp(end), words); err != nil {
			return err
		}
		lines, left, from = lines[len(cue):], left-length, end
	}
	return nil
}

func (s *Subtitles) stamp(at time.Duration) string {
	return time.Time{}.Add(at).Format(map[bool]string{false: "15:04:05,000", true: "15:04:05.000"}[s.VTT])
}

func wrapped(text string) (lines []string) {
	const width = 42
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
