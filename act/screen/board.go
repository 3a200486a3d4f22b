package screen

import (
	"context"
	"image"
	"slices"
	"sync"
	"time"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/screen/marks"
)

const (
	// What is shown is checked this often, and is taken away after that long.
	watchEvery, longestShown = 200 * time.Millisecond, 2 * time.Minute
	// watched is how many of the numbered controls are checked.
	watched = 5
	// repaintTime is how long a program may take to fill the holes that the numbers leave where there is no compositor.
	repaintTime = 200 * time.Millisecond
)

// marking is what numbers stand for: a window's controls, or the cells of grids.
type marking struct {
	window   desktop.Window
	controls []desktop.Element

	grids   []marks.Grid
	picture image.Image  // of the desktop under them
	grabbed *image.Point // where a drag is to begin

	isShown bool
	usedBy  *act.Caller // whose request goes on by these numbers after its first step has hidden them
}

// board holds the one set of numbers that the user and the model share.
type board struct {
	overlay desktop.Overlay

	mu      sync.Mutex
	marking marking
	unwatch func()
}

func (b *board) now() marking {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.marking
}

// shownIn gives the controls whose numbers are drawn on a window.
func (b *board) shownIn(w desktop.Window) []desktop.Element {
	if m := b.now(); m.isShown && m.window.ID == w.ID {
		return m.controls
	}
	return nil
}

// keep gives numbers their meaning, and draws nothing.
func (b *board) keep(m marking) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.erase()
	b.marking = m
}

// show draws numbers, until their window changes.
func (b *board) show(d desktop.Desktop, m marking, pieces []*image.RGBA) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.unwatch != nil {
		b.unwatch()
	}
	b.marking = m
	if b.overlay == nil {
		return replies.Say("numbers.no_overlay").Err()
	}
	if err := b.overlay.Show(pieces); err != nil {
		return replies.Say("numbers.not_drawn").Because(err).Err()
	}
	ctx, cancel := context.WithCancel(context.Background())
	b.marking.isShown, b.unwatch = true, cancel
	go b.watch(ctx, d, m)
	return nil
}

func (b *board) watch(ctx context.Context, d desktop.Desktop, m marking) {
	for end := time.Now().Add(longestShown); act.Sleep(ctx, watchEvery) == nil && time.Now().Before(end) && m.holds(ctx, d); {
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if ctx.Err() == nil {
		b.erase()
	}
}

// holds reports whether the window is as it was, and some controls from all over it are where they were.
func (m marking) holds(ctx context.Context, d desktop.Desktop) bool {
	if d.Focused() != m.window {
		return false
	}
	if len(m.controls) > 0 && m.controls[0].Handle == nil && m.controls[0].Role != desktop.Label {
		now := desktop.Survey(ctx, d, m.window, desktop.InView)
		return !slices.ContainsFunc(m.controls, func(e desktop.Element) bool {
			return !slices.ContainsFunc(now, func(other desktop.Element) bool { return isSame(e, other) })
		})
	}
	for i := len(m.controls) - 1; i >= 0; i -= max(1, len(m.controls)/watched) {
		if e := m.controls[i]; e.Handle != nil {
			if now, exists := e.Handle.Now(ctx); !exists || now.Bounds != e.Bounds {
				return false
			}
		}
	}
	return true
}

func (b *board) hide() { b.hideFor(nil) }

// uncover takes the numbers away before the pixels are read, and lets the window paint what was under them.
func (b *board) uncover(ctx context.Context) error {
	if !b.now().isShown {
		return nil
	}
	b.hide()
	return act.Sleep(ctx, repaintTime)
}

// hideFor takes the numbers off the screen, and lets a request go on by them.
func (b *board) hideFor(caller *act.Caller) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.marking.isShown {
		b.marking.usedBy = caller
	}
	b.erase()
}

// erase is for a caller that holds b.mu.
func (b *board) erase() {
	if b.marking.isShown {
		b.unwatch()
		b.overlay.Hide()
	}
	b.marking.isShown, b.marking.picture = false, nil
}
