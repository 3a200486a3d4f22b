package config

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settle is how long a file must be left alone, since an editor saves in several steps.
	settle = 200 * time.Millisecond
	// slowly is how long an empty file must be, which is most likely one that is still to be written. It is also how
	// often a file is looked at where the system cannot watch it.
	slowly = 2 * time.Second
)

// Watch reloads the settings whenever they are saved, until ctx ends. While the file is missing, the old ones stay.
func (l *Live) Watch(ctx context.Context) {
	starting := true
	WatchFile(ctx, l.path, func() {
		_, missing := os.Stat(l.path)
		if missing == nil && (!starting || l.isStale()) {
			_ = l.Reload() // Reloaded is told of the fault
		}
		starting = false
	})
}

func (l *Live) isStale() bool {
	settings, err := Load(l.path)
	return err != nil || !reflect.DeepEqual(settings, l.Get())
}

// WatchFile calls changed whenever a file has been saved or removed, until ctx ends. It also does so at the start, for
// a change that came before the watch. It watches the folder, since many editors save by renaming another file.
func WatchFile(ctx context.Context, path string, changed func()) {
	file := &watched{path: filepath.Clean(path), changed: changed}
	folders, err := fsnotify.NewWatcher()
	if err == nil {
		err = file.notified(ctx, folders)
		folders.Close()
	}
	if ctx.Err() == nil {
		slog.Warn("a file cannot be watched, so it is looked at now and then", "file", path, "error", err)
		file.polled(ctx)
	}
}

type watched struct {
	path    string
	changed func()

	names  []string // the path, and where it leads if it is a link
	looked bool
	seen   os.FileInfo // nil while there is no file
}

// notified returns when ctx ends, or when the system can no longer watch the folders.
func (w *watched) notified(ctx context.Context, folders *fsnotify.Watcher) error {
	due := time.After(0)
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case e := <-folders.Events:
			if w.isAbout(filepath.Clean(e.Name)) {
				due = time.After(w.patience())
			}
		case err := <-folders.Errors:
			slog.Warn("changes of a file may have been missed", "file", w.path, "error", err)
			due = time.After(w.patience())
		case <-due:
			if err := w.enlist(folders); err != nil {
				return err
			}
			w.look()
		}
	}
	return nil
}

func (w *watched) polled(ctx context.Context) {
	for ctx.Err() == nil {
		w.look()
		select {
		case <-ctx.Done():
		case <-time.After(slowly):
		}
	}
}

// enlist is done again after each change, which may have replaced a link or a folder.
func (w *watched) enlist(folders *fsnotify.Watcher) error {
	folder, err := filepath.EvalSymlinks(filepath.Dir(w.path))
	if err != nil {
		return err
	}
	w.names = []string{filepath.Join(folder, filepath.Base(w.path))}
	if target, err := filepath.EvalSymlinks(w.path); err == nil {
		w.names = append(w.names, target)
	}
	for _, name := range w.names {
		if err := folders.Add(filepath.Dir(name)); err != nil {
			return err
		}
	}
	return nil
}

func (w *watched) isAbout(changed string) bool {
	return slices.ContainsFunc(w.names, func(name string) bool { return changed == name || changed == filepath.Dir(name) })
}

func (w *watched) patience() time.Duration {
	info, err := os.Stat(w.path)
	if err == nil && info.Size() == 0 {
		return slowly
	}
	return settle
}

func (w *watched) look() {
	now, _ := os.Stat(w.path) // one that cannot be reached counts as missing
	if w.looked && isSame(w.seen, now) {
		return
	}
	w.looked, w.seen = true, now
	w.changed()
}

func isSame(a, b os.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && os.SameFile(a, b)
}
