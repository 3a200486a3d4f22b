// Package paper writes small documents for tests.
package paper

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
)

// PDF writes one page for each text, line by line.
func PDF(pages ...string) []byte {
	objects := []string{"<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"}
	var kids string
	for _, page := range pages {
		content := "BT /F1 9 Tf 12 TL 30 800 Td (" + strings.ReplaceAll(page, "\n", ") Tj T* (") + ") Tj ET"
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		const form = "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F1 3 0 R >> >> /Contents %d 0 R >>"
		stream := fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content)
		objects = append(objects, fmt.Sprintf(form, len(objects)+2), stream)
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d >>", kids, len(pages))
	file, table := "%PDF-1.4\n", fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(nil, "%s%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n", file, table, len(objects)+1, len(file))
}

// Zip writes an archive of names, each followed by its content.
func Zip(namesAndContents ...string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(namesAndContents); i += 2 {
		entry, _ := archive.Create(namesAndContents[i]) // writing to memory does not fail
		_, _ = entry.Write([]byte(namesAndContents[i+1]))
	}
	_ = archive.Close()
	return data.Bytes()
}

// ID3 writes the tags that begin an MP3 file, from the names of frames, each followed by its text.
func ID3(framesAndTexts ...string) []byte {
	var frames []byte
	for i := 0; i < len(framesAndTexts); i += 2 {
		text := "\x03" + framesAndTexts[i+1] // in UTF-8, and shorter than 127 bytes
		frames = append(append(append(frames, framesAndTexts[i]...), 0, 0, 0, byte(len(text)), 0, 0), text...)
	}
	frames = append(frames, make([]byte, 16)...)
	return append([]byte{'I', 'D', '3', 4, 0, 0, 0, 0, byte(len(frames) >> 7), byte(len(frames) & 127)}, frames...)
}
