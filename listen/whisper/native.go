package whisper

// What the bindings do not offer: the log, the logits, and a say in each step of decoding.

/*
#include <math.h>
#include <stdlib.h>
#include <whisper.h>

typedef struct {
	int closing;          // a closing timestamp at or past this ends the text; 0 leaves it to whisper
	bool roman;           // no other script is written
	volatile int aborted;
} steering;

static void quiet(enum ggml_log_level level, const char *text, void *user) {}

static void hush(void) { whisper_log_set(quiet, NULL); }

static struct whisper_context *load(const char *path) {
	struct whisper_context_params p = whisper_context_default_params();
	p.flash_attn = false; // it gains nothing on a CPU with a short window
	return whisper_init_from_file_with_params(path, p);
}

static bool is_aborted(void *user) { return ((steering *)user)->aborted; }

static void filter(struct whisper_context *ctx, struct whisper_state *state,
		const whisper_token_data *tokens, int n, float *logits, void *user) {
	const steering *s = user;
	const whisper_token eot = whisper_token_eot(ctx), first = whisper_token_beg(ctx);
	for (int i = 0; s->roman && i < eot; i++) {
		for (const char *c = whisper_token_to_str(ctx, i); *c; c++) {
			if (*c & 0x80) logits[i] = -INFINITY;
		}
	}
	// In a window shorter than it was trained on, whisper does not notice the end of the speech and says it all again.
	if (s->closing == 0 || n < 2 || tokens[n-2].id >= eot || tokens[n-1].id < first + s->closing) return;
	for (int i = 0; i < whisper_n_vocab(ctx); i++) logits[i] = -INFINITY;
	logits[eot] = 0;
}

static void steer(struct whisper_full_params *p, steering *s, const char *prompt) {
	p->initial_prompt = prompt;
	p->suppress_nst = true;
	p->greedy.best_of = 1;
	p->abort_callback = is_aborted;
	p->abort_callback_user_data = s;
	p->logits_filter_callback = filter;
	p->logits_filter_callback_user_data = s;
}

static bool never(struct whisper_context *ctx, struct whisper_state *state, void *user) { return false; }

static void prepare(struct whisper_context *ctx, struct whisper_full_params *p, const float *samples, int n) {
	p->encoder_begin_callback = never;
	whisper_full(ctx, *p, samples, n);
}
*/
import "C"

import (
	"context"
	"unsafe"

	bindings "github.com/ggerganov/whisper.cpp/bindings/go"
)

func hush() { C.hush() }

func load(path string) *bindings.Context {
	file := C.CString(path)
	defer C.free(unsafe.Pointer(file))
	return (*bindings.Context)(unsafe.Pointer(C.load(file)))
}

func cContext(model *bindings.Context) *C.struct_whisper_context {
	return (*C.struct_whisper_context)(unsafe.Pointer(model))
}

func cParams(params *bindings.Params) *C.struct_whisper_full_params {
	return (*C.struct_whisper_full_params)(unsafe.Pointer(params))
}

// steer ties params to ctx, a prompt and a closing timestamp (in fiftieths of a second), until release is called.
func steer(ctx context.Context, params *bindings.Params, prompt string, roman bool, closing int) (release func()) {
	s := (*C.steering)(C.calloc(1, C.sizeof_steering))
	s.closing, s.roman = C.int(closing), C.bool(roman)
	var text *C.char
	if prompt != "" {
		text = C.CString(prompt)
	}
	C.steer(cParams(params), s, text)
	flagged := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		s.aborted = 1
		close(flagged)
	})
	return func() {
		if !stop() {
			<-flagged
		}
		C.free(unsafe.Pointer(s))
		C.free(unsafe.Pointer(text))
	}
}

// prepare computes the spectrogram and sets the window, and goes no further.
func prepare(model *bindings.Context, params bindings.Params, samples []float32) {
	C.prepare(cContext(model), cParams(&params), (*C.float)(&samples[0]), C.int(len(samples)))
}

// logits returns the scores that follow one of the tokens that were last decoded. They are valid until the next call.
func logits(model *bindings.Context, row int) []float32 {
	n := model.Whisper_n_vocab()
	return unsafe.Slice((*float32)(C.whisper_get_logits(cContext(model))), (row+1)*n)[row*n:]
}

func noSpeechProbability(model *bindings.Context, segment int) float64 {
	return float64(C.whisper_full_get_segment_no_speech_prob(cContext(model), C.int(segment)))
}
