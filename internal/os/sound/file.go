package sound

/*
#include <stdint.h>
#include <stdlib.h>

// miniaudio is compiled into malgo, which binds no decoder and shares no header. Its structs are only passed on here, so
// room that is surely enough stands for each.
typedef struct { uint64_t room[128]; } decoder_config;
typedef struct { uint64_t room[8192]; } decoder;
decoder_config ma_decoder_config_init(int format, uint32_t channels, uint32_t rate);
int ma_decoder_init_file(const char *path, const decoder_config *, decoder *);
int ma_decoder_init_file_w(const void *path, const decoder_config *, decoder *);
int ma_decoder_get_data_format(decoder *, int *format, uint32_t *channels, uint32_t *rate, void *map, size_t room);
int ma_decoder_get_length_in_pcm_frames(decoder *, uint64_t *length);
int ma_decoder_read_pcm_frames(decoder *, void *frames, uint64_t count, uint64_t *read);
int ma_decoder_uninit(decoder *);

static int open_file(const char *path, const void *wide_path, int format, decoder *d) {
	decoder_config config = ma_decoder_config_init(format, 0, 0);
#ifdef _WIN32
	return ma_decoder_init_file_w(wide_path, &config, d);
#else
	return ma_decoder_init_file(path, &config, d);
#endif
}
*/
import "C"

import (
	"io"
	"time"
	"unicode/utf16"
	"unsafe"

	"github.com/gen2brain/malgo"

	"jarvis/internal/base/audio"
)

// File is a WAV, MP3 or FLAC file that is read a second at a time.
type File struct {
	Length time.Duration // 0 if it does not say

	decoder        *C.decoder
	channels, rate int
}

// OpenFile reports false if the file is none of those.
func OpenFile(path string) (*File, bool) {
	narrow, wide := append([]byte(path), 0), append(utf16.Encode([]rune(path)), 0)
	f := &File{decoder: (*C.decoder)(C.calloc(1, C.sizeof_decoder))}
	if C.open_file((*C.char)(unsafe.Pointer(&narrow[0])), unsafe.Pointer(&wide[0]), C.int(malgo.FormatF32), f.decoder) != 0 {
		C.free(unsafe.Pointer(f.decoder))
		return nil, false
	}
	var channels, rate C.uint32_t
	var frames C.uint64_t
	C.ma_decoder_get_data_format(f.decoder, nil, &channels, &rate, nil, 0)
	C.ma_decoder_get_length_in_pcm_frames(f.decoder, &frames)
	if f.channels, f.rate = int(channels), int(rate); rate < 1000 || rate > 768000 || channels == 0 || channels > 32 {
		f.Close()
		return nil, false
	}
	f.Length = time.Duration(min(float64(frames)/float64(rate), 1e9) * float64(time.Second))
	return f, true
}

// Read gives the next second, or what is left of one, and then io.EOF.
func (f *File) Read() (audio.Clip, error) {
	samples := make([]float32, f.rate*f.channels)
	var frames C.uint64_t
	C.ma_decoder_read_pcm_frames(f.decoder, unsafe.Pointer(&samples[0]), C.uint64_t(f.rate), &frames)
	if frames == 0 {
		return audio.Clip{}, io.EOF
	}
	return audio.Clip{Rate: f.rate, Samples: audio.Mono(samples[:int(frames)*f.channels], f.channels)}, nil
}

// Close frees it.
func (f *File) Close() {
	C.ma_decoder_uninit(f.decoder)
	C.free(unsafe.Pointer(f.decoder))
}
