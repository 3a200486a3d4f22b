// Package ggml starts the tensor library that both recognisers run on, and gives their work threads of its own.
package ggml

/*
#cgo LDFLAGS: -lggml -lggml-base
#include <stdlib.h>
#include <ggml-backend.h>
*/
import "C"

import (
	"sync"
	"unsafe"
)

var started sync.Once

// Start loads one of the engines' libraries, such as "whisper", and the best of ggml's CPU variants. It must come before
// any call of that library, and calls hush, which is to silence the library's log and with it ggml's.
func Start(libraries, backends, library string, hush func()) error {
	if err := loadLibraries(libraries, "ggml", library); err != nil {
		return err
	}
	hush()
	started.Do(func() {
		dir := C.CString(backends)
		defer C.free(unsafe.Pointer(dir))
		C.ggml_backend_load_all_from_path(dir)
	})
	return nil
}
