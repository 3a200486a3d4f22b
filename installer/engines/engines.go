// Package engines fetches the ready-built native libraries and programs that Jarvis runs on, and finds them again.
package engines

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// manifest is the file that describes an engines folder. It is written last, so it also marks the folder as whole.
const manifest = "engines.json"

// Engines says where each engine is. In the manifest the paths are relative to its folder; Load makes them absolute.
type Engines struct {
	Dir   string `json:"-"`
	Route Route  `json:"route"`

	Headers  string `json:"headers"`  // whisper.h, parakeet.h and ggml's headers
	Whisper  string `json:"whisper"`  // the folder of libwhisper, libparakeet and libggml
	Backends string `json:"backends"` // ggml's CPU variants
	Llama    string `json:"llama"`    // the llama-server program
	ONNX     string `json:"onnx"`     // the onnxruntime library

	Loader         string `json:"loader,omitempty"`          // set when the engines need their own C library
	LlamaLibraries string `json:"llama_libraries,omitempty"` // with Loader: llama-server's private libraries
	Silero         string `json:"silero,omitempty"`          // set when the route brings the voice activity model
	Espeak         string `json:"espeak,omitempty"`          // set when the system has no espeak-ng of its own
}

// Find returns the engines in the folder that JARVIS_ENGINES names, or else those beside the running program.
func Find() (Engines, error) {
	dir := os.Getenv("JARVIS_ENGINES")
	if dir == "" || Route(dir).known() {
		dir = filepath.Join(filepath.Dir(Program()), "engines")
	}
	e, err := Load(dir)
	if err != nil {
		return e, err
	}
	return e, e.loadRuntime()
}

// ErrAbsent means that a folder has no manifest.
var ErrAbsent = replies.Say("absent").Err()

func (e *Engines) paths() []*string {
	return []*string{&e.Headers, &e.Whisper, &e.Backends, &e.Llama, &e.ONNX, &e.Loader, &e.LlamaLibraries, &e.Silero, &e.Espeak}
}

func (e Engines) save(dir string) error {
	data, err := json.MarshalIndent(e, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, manifest), data, 0o644)
}

// Load reads the manifest of an engines folder.
func Load(dir string) (Engines, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Engines{}, err
	}
	data, err := os.ReadFile(filepath.Join(dir, manifest))
	if errors.Is(err, os.ErrNotExist) {
		return Engines{}, replies.Say("absent_in").Text("folder", dir).Because(ErrAbsent).Err()
	}
	e := Engines{Dir: dir}
	if err == nil {
		err = json.Unmarshal(data, &e)
	}
	if err != nil {
		return Engines{}, replies.Say("unreadable").Text("path", filepath.Join(dir, manifest)).Because(err).Err()
	}
	for _, path := range e.paths() {
		if *path == "" {
			continue
		}
		*path = filepath.Join(dir, filepath.FromSlash(*path))
		if _, err := os.Stat(*path); err != nil {
			return Engines{}, replies.Say("incomplete").Text("path", *path).Text("folder", dir).Err()
		}
	}
	return e, nil
}

// LlamaServer returns the command that starts llama-server.
func (e Engines) LlamaServer(args ...string) *exec.Cmd {
	if e.Loader == "" {
		cmd := exec.Command(e.Llama, args...)
		cmd.Dir = filepath.Dir(e.Llama)
		return cmd
	}
	libraries := strings.Join([]string{e.Whisper, e.LlamaLibraries}, string(os.PathListSeparator))
	cmd := exec.Command(e.Loader, slices.Concat([]string{"--library-path", libraries, e.Llama}, args)...)
	cmd.Dir = e.Backends // ggml looks for its CPU variants in the working folder
	return cmd
}

// EspeakCommand returns the program and the first arguments that start espeak-ng. One that is named by its whole path is to
// be run in its own folder, since on Windows it cannot read a --path with letters outside the ANSI code page.
func (e Engines) EspeakCommand() []string {
	if e.Espeak == "" {
		return []string{"espeak-ng"}
	}
	return []string{e.Espeak, "--path=."}
}
