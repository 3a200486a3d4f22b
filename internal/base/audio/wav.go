package audio

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"time"

	"jarvis/internal/base/lang"
)

// MaxFile is the longest recording that is read.
const MaxFile = 10 * time.Minute

const (
	formatPCM        = 1
	formatFloat      = 3
	formatExtensible = 0xfffe
)

var le = binary.LittleEndian

// wavFormat is the start of a "fmt " chunk.
type wavFormat struct {
	Tag, Channels        uint16
	Rate, BytesPerSecond uint32
	FrameSize, Bits      uint16
}

// ReadWAV reads a WAV file of any rate and number of channels, with whole-number or floating-point samples.
func ReadWAV(path string) (Clip, error) {
	file, err := os.Open(path)
	if err != nil {
		return Clip{}, err
	}
	defer file.Close()
	clip, err := DecodeWAV(file)
	if err != nil {
		return Clip{}, replies.Say("in_file").Text("path", path).Because(err).Err()
	}
	return clip, nil
}

// DecodeWAV is ReadWAV for a stream.
func DecodeWAV(r io.Reader) (Clip, error) {
	in := bufio.NewReader(r)
	start, err := in.Peek(12)
	if err != nil && !errors.Is(err, io.EOF) {
		return Clip{}, err
	}
	if !isWAV(start) {
		return Clip{}, notWAV(start)
	}
	_, _ = in.Discard(12)

	var format wavFormat
	for {
		var chunk struct {
			ID   [4]byte
			Size uint32
		}
		if binary.Read(in, le, &chunk) != nil {
			return Clip{}, replies.Say("cut_short").Err()
		}
		if string(chunk.ID[:]) == "data" {
			return readSamples(in, format, int64(chunk.Size))
		}
		body := io.LimitReader(in, int64(chunk.Size)+int64(chunk.Size&1))
		if string(chunk.ID[:]) == "fmt " && binary.Read(body, le, &format) == nil && format.Tag == formatExtensible {
			var extension struct {
				_   [8]byte
				Tag uint16
			}
			_ = binary.Read(body, le, &extension) // a missing extension leaves a tag that is refused below
			format.Tag = extension.Tag
		}
		if _, err := io.Copy(io.Discard, body); err != nil {
			return Clip{}, err
		}
	}
}

// otherFormats are told by the bytes that they have at a place.
var otherFormats = []struct {
	at    int
	magic string
	name  lang.Phrase
}{
	{magic: "ID3", name: lang.Text("MP3")},
	{magic: "\xff\xfb", name: lang.Text("MP3")},
	{magic: "\xff\xf3", name: lang.Text("MP3")},
	{magic: "OggS", name: lang.Text("Ogg")},
	{magic: "fLaC", name: lang.Text("FLAC")},
	{at: 4, magic: "ftyp", name: lang.Or(lang.Text("M4A"), lang.Text("MP4"))},
	{magic: "FORM", name: lang.Text("AIFF")},
	{magic: "\x1a\x45\xdf\xa3", name: lang.Text("WebM")},
	{magic: "RIFX", name: lang.Text("big-endian WAV")},
}

func isWAV(start []byte) bool {
	if len(start) < 12 || string(start[8:]) != "WAVE" {
		return false
	}
	return string(start[:4]) == "RIFF" || string(start[:4]) == "RF64"
}

func notWAV(start []byte) error {
	if len(start) == 0 {
		return replies.Say("empty").Err()
	}
	for _, other := range otherFormats {
		if len(start) > other.at && bytes.HasPrefix(start[other.at:], []byte(other.magic)) {
			return replies.Say("other_format").With("format", other.name).Err()
		}
	}
	return replies.Say("not_wav").Err()
}

func readSamples(in io.Reader, f wavFormat, size int64) (Clip, error) {
	if f.Channels == 0 || f.Channels > 32 || f.Rate < 1000 || f.Rate > 768000 {
		return Clip{}, replies.Say("damaged").Int("channels", int(f.Channels)).Int("rate", int(f.Rate)).Err()
	}
	width := (int(f.Bits) + 7) / 8
	decode, err := sampleDecoder(f.Tag, width)
	if err != nil {
		return Clip{}, err
	}
	limit := int64(MaxFile.Seconds()) * int64(f.Rate) * int64(f.Channels) * int64(width)
	tooLong := replies.Say("too_long").Int("minutes", int(MaxFile.Minutes())).Err()
	// A recorder that was killed, or that wrote to a pipe, leaves the size at zero or near its maximum.
	if size == 0 || size >= 0x7f000000 {
		size = limit + 1
	} else if size > limit {
		return Clip{}, tooLong
	}
	data, err := io.ReadAll(io.LimitReader(in, size))
	if err != nil {
		return Clip{}, err
	}
	if int64(len(data)) > limit {
		return Clip{}, tooLong
	}
	samples := make([]float32, len(data)/width)
	for i := range samples {
		if s := decode(data[i*width : (i+1)*width]); !math.IsNaN(s) {
			samples[i] = float32(max(-1, min(1, s)))
		}
	}
	return Clip{Rate: int(f.Rate), Samples: Mono(samples, int(f.Channels))}, nil
}

func sampleDecoder(tag uint16, width int) (func([]byte) float64, error) {
	switch {
	case tag == formatPCM && width == 1:
		return func(b []byte) float64 { return (float64(b[0]) - 128) / 128 }, nil
	case tag == formatPCM && width >= 2 && width <= 4:
		return func(b []byte) float64 {
			var full [4]byte
			copy(full[4-width:], b)
			return float64(int32(le.Uint32(full[:]))) / (1 << 31)
		}, nil
	case tag == formatFloat && width == 4:
		return func(b []byte) float64 { return float64(math.Float32frombits(le.Uint32(b))) }, nil
	case tag == formatFloat && width == 8:
		return func(b []byte) float64 { return math.Float64frombits(le.Uint64(b)) }, nil
	}
	name, known := map[uint16]string{2: "ADPCM", 6: "A-law", 7: "µ-law", 0x11: "ADPCM", 0x31: "GSM", 0x55: "MP3"}[tag]
	if !known {
		return nil, replies.Say("unknown_encoding").Int("tag", int(tag)).Int("width", width).Err()
	}
	return nil, replies.Say("encoded").Text("encoding", name).Err()
}

// WAV returns the clip as a 16-bit WAV file.
func (c Clip) WAV() []byte {
	size := uint32(2 * len(c.Samples))
	out := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt \x10\x00\x00\x00"...)
	format := wavFormat{Tag: formatPCM, Channels: 1, Rate: uint32(c.Rate), BytesPerSecond: uint32(2 * c.Rate), FrameSize: 2, Bits: 16}
	out, _ = binary.Append(out, le, format)
	out = le.AppendUint32(append(out, "data"...), size)
	for _, s := range c.Samples {
		out = le.AppendUint16(out, uint16(int16(max(-32768, min(32767, math.Round(float64(s)*32768))))))
	}
	return out
}
