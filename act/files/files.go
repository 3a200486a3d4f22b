// Package files has the tools that read, write, find and move the user's files.
package files

import (
	"context"
	"path/filepath"

	"jarvis/act"
	"jarvis/act/paths"
)

// Files is what these tools work with.
type Files struct {
	Policy     func() paths.Policy
	MaxWritten func() int // the most bytes that the model writes in one call
	Open       func(ctx context.Context, target string) error
	Embed      func(ctx context.Context, text string) ([]float32, error) // may be nil
}

// Tools returns the family.
func (f Files) Tools() []act.Tool {
	return []act.Tool{f.read(), f.write(), f.edit(), f.list(), f.find(), f.move(), f.trash(), f.open(), f.folder(), f.copy(), f.moveMany()}
}

// Undoers returns the ways back from these tools' changes.
func (f Files) Undoers() []act.Undoer {
	return []act.Undoer{f.writing(), f.moving(), f.trashing(), f.making(), f.sorting()}
}

// FolderScope lets one yes cover a turn's edits and reruns in a folder, if that folder may be granted.
func FolderScope(policy paths.Policy, file paths.Path) act.Scope {
	dir := filepath.Dir(file.Full)
	if !policy.Grantable(dir) {
		return act.Scope{}
	}
	return act.Scope{Key: "folder " + dir, Further: replies.Say("edits_in").Text("folder", dir)}
}
