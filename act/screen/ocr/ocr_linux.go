package ocr

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"strings"

	"jarvis/internal/base/child"
)

// longestSide is the most that Tesseract takes.
const longestSide = 1<<15 - 1

// Available says what is missing for OCR, if anything is.
func Available() error {
	if _, err := exec.LookPath("tesseract"); err != nil {
		return replies.Say("no_tesseract").Err()
	}
	return nil
}

func recognise(ctx context.Context, picture *image.Gray) ([]Word, error) {
	if err := Available(); err != nil {
		return nil, err
	}
	cmd := exec.Command("tesseract", "-", "-", "--psm", "11", "--dpi", "192", "-c", "tessedit_do_invert=0", "tsv")
	cmd.Stdin = bytes.NewReader(append(fmt.Appendf(nil, "P5 %d %d 255\n", picture.Rect.Dx(), picture.Rect.Dy()), picture.Pix...))
	cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1") // its threads cost more than they bring
	table, err := child.Output(ctx, cmd)
	if err != nil {
		return nil, replies.Say("tesseract_failed").Because(err).Err()
	}
	var words []Word
	for line := range strings.Lines(string(table)) {
		if fields := strings.Split(line, "\t"); len(fields) == 12 {
			if word, ok := parseWord(fields[6:10], fields[11]); ok {
				words = append(words, word)
			}
		}
	}
	return words, nil
}
