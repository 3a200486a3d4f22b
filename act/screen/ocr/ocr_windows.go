package ocr

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"image"
	"image/png"
	"os/exec"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"jarvis/internal/base/child"
)

// script reaches the engine through Windows PowerShell, which has the bindings to the Windows Runtime that Go lacks.
//
//go:embed recognise.ps1
var script []byte

// longestSide is OcrEngine.MaxImageDimension, on the versions of Windows where it is lowest.
const longestSide = 2600

// Available says what is missing for OCR, if anything is.
func Available() error {
	_, err := exec.LookPath("powershell.exe")
	return err
}

func recognise(ctx context.Context, picture *image.Gray) ([]Word, error) {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture); err != nil {
		return nil, err
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Bytes(script)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command("powershell.exe", "-NoProfile", "-NonInteractive", "-EncodedCommand", base64.StdEncoding.EncodeToString(wide))
	cmd.Stdin = strings.NewReader(base64.StdEncoding.EncodeToString(file.Bytes()))
	table, err := child.Output(ctx, cmd)
	if err != nil {
		return nil, replies.Say("windows_failed").Because(err).Err()
	}
	var words []Word
	for line := range strings.Lines(string(table)) {
		if fields := strings.Split(line, "\t"); len(fields) == 5 {
			if word, ok := parseWord(fields, fields[4]); ok {
				words = append(words, word)
			}
		}
	}
	return words, nil
}
