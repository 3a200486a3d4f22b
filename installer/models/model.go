// Package models knows which models Jarvis can use, and keeps them in a cache folder.
package models

import "jarvis/installer/convert"

// Kind is the job that a model does.
type Kind string

// The kinds of model.
const (
	Speech   Kind = "speech"
	Voice    Kind = "voice"
	Language Kind = "language"
	Activity Kind = "activity" // tells speech from silence
	Meaning  Kind = "meaning"  // compares sentences
	Engine   Kind = "engine"   // the part that several voices share
)

// Model is an entry of the catalogue, or a model that the user added from disk.
type Model struct {
	Name    string `json:"name"`
	Kind    Kind   `json:"kind"`
	Licence string `json:"licence"`
	Note    string `json:"note"`
	// Source is the repository on the hub, or the place on disk that the model was added from.
	Source string `json:"source"`
	// File is what the engine loads: a name inside the model's folder, or the absolute path of the user's own file.
	File string `json:"file"`
	// Needs names a model that this one cannot work without.
	Needs string `json:"needs,omitempty"`
	// Hinglish marks a voice that speaks Hindi, or a speech model that writes Roman Hinglish with no prompt.
	Hinglish bool `json:"hinglish,omitempty"`
	// Parakeet marks a speech model that libparakeet runs, and not whisper.
	Parakeet bool `json:"parakeet,omitempty"`
	// Small marks a language model that needs its choices narrowed, and its tasks taken step by step.
	Small bool `json:"small,omitempty"`

	revision    string
	downloads   []download
	quant       convert.Quant // set when the downloads are safetensors that are converted into File
	alternative string        // what to suggest when the hub refuses
	original    *Model        // its makers' safetensors, from which File can be made when the hub refuses the ready-made one
}

type download struct {
	path   string
	size   int64
	sha256 string // empty: the hub's own hash is checked
}

// DownloadSize is the number of bytes that getting the model fetches.
func (m Model) DownloadSize() int64 {
	var size int64
	for _, d := range m.downloads {
		size += d.size
	}
	return size
}

// Original returns the same model as it is converted from its makers' files, if it usually comes ready-made.
func (m Model) Original() (original Model, exists bool) {
	if m.original == nil {
		return m, false
	}
	original = m
	original.Source, original.revision, original.downloads = m.original.Source, m.original.revision, m.original.downloads
	original.quant, original.original = m.original.quant, nil
	return original, true
}
