package parakeet

// libparakeet decodes greedily and offers no say in it. But it asks whether to abort after each step's scores are computed
// and before it reads them, and the scores can be rewritten there.

/*
#cgo LDFLAGS: -lparakeet -lggml -lggml-base
#include <stdint.h>
#include <stdlib.h>
#include <parakeet.h>

bool parakeetAborts(void *pass);

static void quiet(enum ggml_log_level level, const char *text, void *user) {}

static void hush(void) { parakeet_log_set(quiet, NULL); }

static struct parakeet_context *load(const char *path) {
	struct parakeet_context_params p = parakeet_context_default_params();
	p.use_gpu = false;
	return parakeet_init_from_file_with_params_no_state(path, p);
}

static int run(struct parakeet_context *model, struct parakeet_state *state, const float *samples, int n, int threads, void *pass) {
	struct parakeet_full_params p = parakeet_full_default_params(PARAKEET_SAMPLING_GREEDY);
	p.n_threads = threads;
	p.abort_callback = parakeetAborts;
	p.abort_callback_user_data = pass;
	return parakeet_full_with_state(model, state, p, samples, n);
}
*/
import "C"

import (
	"context"
	"runtime/cgo"
	"unsafe"
)

// durations is the number of scores that follow those of the tokens: for moving on by none to four frames.
const durations = 5

// ruledOut replaces each score once it has been read, so it also shows that there are no new ones.
const ruledOut = -1e4

// weights are a loaded model, which any number of passes may use at once.
type weights struct{ native *C.struct_parakeet_context }

// workspace is the memory of one pass at a time.
type workspace struct{ native *C.struct_parakeet_state }

func hush() { C.hush() }

func loadWeights(path string) (w weights, loaded bool) {
	file := C.CString(path)
	defer C.free(unsafe.Pointer(file))
	w.native = C.load(file)
	return w, w.native != nil
}

// Features names the CPU features that the loaded variant of ggml uses.
func Features() string { return C.GoString(C.parakeet_print_system_info()) }

func (w weights) free() { C.parakeet_free(w.native) }

// pieces returns the text of each token but the blank, which comes after them.
func (w weights) pieces() []string {
	pieces := make([]string, C.parakeet_token_blank(w.native))
	for id := range pieces {
		pieces[id] = C.GoString(C.parakeet_token_to_str(w.native, C.parakeet_token(id)))
	}
	return pieces
}

func (w weights) newWorkspace() (workspace, error) {
	s := workspace{native: C.parakeet_init_state(w.native)}
	if s.native == nil {
		return s, replies.Say("no_memory").Err()
	}
	return s, nil
}

func (s workspace) free() { C.parakeet_free_state(s.native) }

// pass is one run of the model over some speech.
type pass struct {
	ctx     context.Context
	space   workspace
	scores  int
	decoder *decoder
}

// run encodes speech, and has the decoder take each step. Ending ctx cannot stop the encoder.
func (w weights) run(ctx context.Context, s workspace, speech []float32, threads int, d *decoder) error {
	p := &pass{ctx: ctx, space: s, scores: int(C.parakeet_token_blank(w.native)) + 1 + durations, decoder: d}
	if scores := p.latest(); scores != nil {
		scores[0] = ruledOut
	}
	handle := cgo.NewHandle(p)
	defer handle.Delete()
	code := C.run(w.native, s.native, (*C.float)(&speech[0]), C.int(len(speech)), C.int(threads), unsafe.Pointer(&handle))
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case code != 0:
		return replies.Say("failed").Int("code", int(code)).Err()
	case d.frame == 0:
		return replies.Say("no_scores").Err()
	}
	return nil
}

func (p *pass) latest() []float32 {
	scores := C.parakeet_get_logits_from_state(p.space.native)
	if scores == nil {
		return nil
	}
	return unsafe.Slice((*float32)(scores), p.scores)
}

//export parakeetAborts
func parakeetAborts(handle unsafe.Pointer) C.bool {
	p := (*cgo.Handle)(handle).Value().(*pass)
	scores := p.latest()
	if scores != nil && scores[0] != ruledOut {
		tokens, moves := scores[:len(scores)-durations], scores[len(scores)-durations:]
		token, move := p.decoder.step(tokens, moves)
		for i := range scores {
			scores[i] = ruledOut
		}
		tokens[token], moves[move] = 0, 0
		scores[0] = ruledOut // <unk>, which the decoder never takes
	}
	return p.ctx.Err() != nil
}
