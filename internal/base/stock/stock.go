// Package stock holds what the installer tells the other parts of models and engines.
package stock

// Model is what is known of a model without fetching it. It is zero for a name that is not known.
type Model struct {
	Installed bool
	Parakeet  bool   // libparakeet runs it, and not whisper
	MadeFor   string // the tag of the language that it was trained for, if that is not English
}

// Files are a model that has been fetched, with the engines that can run it.
type Files struct {
	Model  string
	Kokoro string // the part that Kokoro's voices share; empty for any other model

	ONNX     string   // the onnxruntime library
	Whisper  string   // the folder of libwhisper, libparakeet and libggml
	Backends string   // ggml's CPU variants
	Espeak   []string // the start of espeak-ng's command line
}

// Entry is a model as a list shows it.
type Entry struct {
	Name      string
	Kind      string
	Note      string
	Licence   string
	Size      int64
	Installed bool
	Fetching  bool
	InUse     bool
	Suggested bool
	Begun     bool // a part of its download is there
	Needed    bool // it would be fetched again, so it cannot be removed
}

// SystemVoice names the operating system's own voice, which needs no model.
const SystemVoice = "system"
