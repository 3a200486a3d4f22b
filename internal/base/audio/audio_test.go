package audio

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarvis/internal/base/lang"
)

func tone(hz float64, rate int) Clip {
	c := Clip{Rate: rate, Samples: make([]float32, rate/4)}
	for i := range c.Samples {
		c.Samples[i] = float32(0.5 * math.Sin(2*math.Pi*hz*float64(i)/float64(rate)))
	}
	return c
}

func chunk(id string, body []byte) []byte {
	return slices.Concat(le.AppendUint32([]byte(id), uint32(len(body))), body, make([]byte, len(body)%2))
}

// recorded writes a tone as a recorder would, on the last of its channels, with a chunk of odd size before the sound.
func recorded(f wavFormat, extensible bool) []byte {
	var data []byte
	for _, s := range tone(440, int(f.Rate)).Samples {
		for channel := range f.Channels {
			v := float64(s)
			if channel != f.Channels-1 {
				v = 0
			}
			switch {
			case f.Tag == formatFloat && f.Bits == 32:
				data = le.AppendUint32(data, math.Float32bits(float32(v)))
			case f.Tag == formatFloat:
				data = le.AppendUint64(data, math.Float64bits(v))
			case f.Bits == 8:
				data = append(data, byte(128+math.Round(v*128)))
			default:
				data = append(data, le.AppendUint32(nil, uint32(int32(v*(1<<31))))[4-f.Bits/8:]...)
			}
		}
	}
	var extension []byte
	if extensible {
		extension = append(le.AppendUint16(make([]byte, 8), f.Tag), make([]byte, 14)...)
		f.Tag = formatExtensible
	}
	format, _ := binary.Append(nil, le, f)
	return chunk("RIFF", slices.Concat(
		[]byte("WAVE"),
		chunk("fmt ", append(format, extension...)),
		chunk("LIST", []byte("odd")),
		chunk("data", data),
		chunk("id3 ", []byte("tail")),
	))
}

func TestEveryRecordersWAVGivesTheSameSound(t *testing.T) {
	t.Parallel()
	files := map[string][]byte{
		"8 bits":            recorded(wavFormat{Tag: formatPCM, Channels: 1, Rate: 8000, Bits: 8}, false),
		"CD":                recorded(wavFormat{Tag: formatPCM, Channels: 2, Rate: 44100, Bits: 16}, false),
		"24 bits, 4 inputs": recorded(wavFormat{Tag: formatPCM, Channels: 4, Rate: 96000, Bits: 24}, true),
		"32 bits":           recorded(wavFormat{Tag: formatPCM, Channels: 1, Rate: 22050, Bits: 32}, true),
		"float":             recorded(wavFormat{Tag: formatFloat, Channels: 2, Rate: 48000, Bits: 32}, true),
		"double":            recorded(wavFormat{Tag: formatFloat, Channels: 1, Rate: 16000, Bits: 64}, false),
		"our own":           tone(440, 24000).WAV(),
	}
	for name, size := range map[string]uint32{"from a killed recorder": 0, "from a pipe": math.MaxUint32} {
		files[name] = tone(440, 16000).WAV()
		le.PutUint32(files[name][40:], size)
	}
	want := tone(440, SpeechRate).Samples
	for name, file := range files {
		clip, err := DecodeWAV(bytes.NewReader(file))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got := clip.Resample(SpeechRate).Samples
		if len(want)-len(got) > 1 || len(got) > len(want) {
			t.Errorf("%s: %d samples, want %d", name, len(got), len(want))
		}
		for i := 100; i < len(want)-100; i++ {
			if math.Abs(float64(got[i]-want[i])) > 0.01 {
				t.Fatalf("%s: sample %d is %v, want %v", name, i, got[i], want[i])
			}
		}
	}
}

func TestOtherFilesNameTheCause(t *testing.T) {
	t.Parallel()
	hours := tone(440, 16000).WAV()
	le.PutUint32(hours[40:], 500e6)
	for want, file := range map[string][]byte{
		"empty":                  nil,
		"MP3":                    []byte("ID3\x04 and the rest"),
		"M4A or MP4":             []byte("\x00\x00\x00\x20ftypM4A "),
		"not a WAV file":         []byte("hello"),
		"cut short":              tone(440, 16000).WAV()[:30],
		"µ-law":                  recorded(wavFormat{Tag: 7, Channels: 1, Rate: 8000, Bits: 8}, false),
		"damaged":                recorded(wavFormat{Tag: formatPCM, Rate: 8000, Bits: 16}, false),
		"longer than 10 minutes": hours,
	} {
		_, err := DecodeWAV(bytes.NewReader(file))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestABadFileIsNamedWithItsCauseInEachLanguage(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a.wav")
	os.WriteFile(path, nil, 0o600)
	_, err := ReadWAV(path)
	if err == nil || err.Error() != path+": the file is empty" {
		t.Fatalf("got %v", err)
	}
	if got := lang.Explain(err).In(lang.Named("hi-Latn")); got != path+" padh nahi paayi: file khaali hai" {
		t.Errorf("got %q", got)
	}
}

func FuzzWAV(f *testing.F) {
	f.Add(recorded(wavFormat{Tag: formatFloat, Channels: 2, Rate: 1000, Bits: 32}, true))
	f.Fuzz(func(t *testing.T, file []byte) {
		if clip, err := DecodeWAV(bytes.NewReader(file)); err == nil && !(Peak(clip.Samples) <= 1.001) {
			t.Errorf("a sample of %v", Peak(clip.Samples))
		}
	})
}
