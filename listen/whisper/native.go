package whisper

// What the bindings do not offer: the CPU variants, the log, and a say in each step of decoding.

/*
#include <math.h>
#include <stdlib.h>
#include <whisper.h>
#include <ggml-backend.h>

typedef struct {
	int closing;          // a closing timestamp at or past this ends the text; 0 leaves it to whisper
	volatile int aborted;
} steering;

static void quiet(enum ggml_log_level level, const char *text, void *user) {}

static void start(const char *backends) {
	whisper_log_set(quiet, NULL);
	ggml_backend_load_all_from_path(backends);
}

static bool is_aborted(void *user) { return ((steering *)user)->aborted; }

// In a window shorter than it was trained on, whisper does not notice the end of the speech and says it all again.
static void end_after_speech(struct whisper_context *ctx, struct whisper_state *state,
		const whisper_token_data *tokens, int n, float *logits, void *user) {
	const steering *s = user;
	const whisper_token eot = whisper_token_eot(ctx), first = whisper_token_beg(ctx);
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
	p->logits_filter_callback = end_after_speech;
	p->logits_filter_callback_user_data = s;
}
*/
import "C"

import (
	"context"
	"sync"
	"unsafe"

	bindings "github.com/ggerganov/whisper.cpp/bindings/go"
)

var started sync.Once

// start loads the best of ggml's CPU variants. It must come before any other call.
func start(backends string) {
	started.Do(func() {
		dir := C.CString(backends)
		defer C.free(unsafe.Pointer(dir))
		C.start(dir)
	})
}

// steer ties params to ctx, a prompt and a closing timestamp (in fiftieths of a second), until release is called.
func steer(ctx context.Context, params *bindings.Params, prompt string, closing int) (release func()) {
	s := (*C.steering)(C.calloc(1, C.sizeof_steering))
	s.closing = C.int(closing)
	var text *C.char
	if prompt != "" {
		text = C.CString(prompt)
	}
	C.steer((*C.struct_whisper_full_params)(unsafe.Pointer(params)), s, text)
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

func noSpeechProbability(model *bindings.Context, segment int) float64 {
	return float64(C.whisper_full_get_segment_no_speech_prob((*C.struct_whisper_context)(unsafe.Pointer(model)), C.int(segment)))
}
