package desktop

import (
	"context"
	"slices"
	"sync"
	"time"

	"jarvis/act"
)

const (
	launchTimeout = 10 * time.Second
	focusTimeout  = time.Second
	keysTimeout   = 10 * time.Second
)

// Session connects to the desktop when it is first needed, and knows which window input is meant for.
type Session struct {
	open func() (Desktop, error)

	mu        sync.Mutex
	desktop   Desktop
	meant     Window                    // the zero Window means whichever has the focus
	launching time.Time                 // until when the window of a program that was just started is awaited
	arrived   func(focused Window) bool // whether that is its window
	typed     typing
	hush      func() // ends what goes on after its turn
}

// NewSession returns a session on the back end that open gives.
func NewSession(open func() (Desktop, error)) *Session { return &Session{open: open} }

// Desktop returns the back end, or says why there is none.
func (s *Session) Desktop() (Desktop, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.desktop == nil {
		d, err := s.open()
		if err != nil {
			return nil, replies.Say("no_desktop").Because(err).Err()
		}
		s.desktop = d
	}
	return s.desktop, nil
}

// Pin notes the focused window as the one that the user means, at the start of a turn. A window that pops up while
// they speak then gets no input.
func (s *Session) Pin() {
	s.Hush()
	if d, err := s.Desktop(); err == nil {
		s.Mean(d.Focused())
	}
}

// GoOn runs a job after its turn has ended, until Hush or the next turn.
func (s *Session) GoOn(job func(ctx context.Context)) {
	s.Hush()
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { job(ctx) })
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hush = func() {
		cancel()
		running.Wait()
	}
}

// Hush returns once the job of GoOn has ended.
func (s *Session) Hush() {
	s.mu.Lock()
	hush := s.hush
	s.mu.Unlock()
	if hush != nil {
		hush()
	}
}

// Mean makes w the window that input is for. After an action that moves the focus in an unknown way, give it Window{}.
func (s *Session) Mean(w Window) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.meant = w
	if w.ID == 0 {
		s.typed = typing{}
	}
}

// Launch is LaunchProgram for whichever program opens a file or an address.
func (s *Session) Launch(start func() error) error {
	return s.LaunchProgram(start, func(w Window) bool { return !w.isCommandLine() })
}

// LaunchProgram runs start, which opens a program, and makes the next input wait for that program's window. Owns reports
// whether a window is known to be of that program.
func (s *Session) LaunchProgram(start func() error, owns func(Window) bool) error {
	d, err := s.Desktop()
	if err != nil {
		return start() // a program can be started where its window cannot be watched
	}
	before := d.Focused()
	known, _ := d.Windows() // with no list, only the one in front is known
	if err := start(); err != nil {
		return err
	}
	arrived := func(w Window) bool {
		if w.ID != before.ID && !slices.ContainsFunc(known, func(old Window) bool { return old.ID == w.ID }) {
			return owns(w) || !w.isCommandLine() // a launcher's name need not be its window's
		}
		// A program that runs already comes to the front, or changes its title. So does a terminal, for reasons of its own.
		return owns(w) && !w.isCommandLine() && (w.ID != before.ID || w.Title != before.Title)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.meant, s.arrived, s.launching = Window{}, arrived, time.Now().Add(launchTimeout)
	return nil
}

// Settled returns the back end once a program that was just started has shown its window.
func (s *Session) Settled(ctx context.Context) (Desktop, error) {
	d, err := s.Desktop()
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	wait, arrived := time.Until(s.launching), s.arrived
	s.launching = time.Time{}
	s.mu.Unlock()
	if wait <= 0 {
		return d, nil
	}
	var w Window
	isThere := func() bool {
		w = d.Focused()
		return w.ID != 0 && arrived(w)
	}
	if !Await(ctx, wait, isThere) {
		return nil, replies.Say("not_in_front").Err()
	}
	s.Mean(w)
	return d, act.Sleep(ctx, 200*time.Millisecond) // a window has the focus a moment before its text field does
}

// Target returns the window that input is for.
func (s *Session) Target(ctx context.Context) (Desktop, Window, error) {
	d, err := s.Settled(ctx)
	if err != nil {
		return nil, Window{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	focused := d.Focused()
	if s.meant.ID == 0 || s.meant.ID == focused.ID {
		return d, focused, nil
	}
	return d, s.meant, nil
}

// Raise gives w the focus and waits until it has it.
func Raise(ctx context.Context, d Desktop, w Window) error {
	has := func() bool { return d.FocusedID() == w.ID }
	if has() {
		return ctx.Err()
	}
	if w.ID == 0 || d.Focus(w) != nil || !Await(ctx, focusTimeout, has) {
		return replies.Say("window_gone").Err()
	}
	return ctx.Err()
}

// Ready waits until the user has let go of every modifier, so that no shortcut fires, and until w has the focus.
func Ready(ctx context.Context, d Desktop, w Window) error {
	if err := keysUp(ctx, d); err != nil {
		return err
	}
	return Raise(ctx, d, w)
}

func keysUp(ctx context.Context, d Desktop) error {
	if asks, ok := d.(Consenting); ok {
		if err := asks.Consent(ctx); err != nil {
			return err
		}
	}
	if !Await(ctx, keysTimeout, func() bool { return !d.ModifiersHeld() }) {
		return replies.Say("modifier_held").Err()
	}
	return ctx.Err()
}

// Await reports whether a condition comes true within a time, and before ctx ends.
func Await(ctx context.Context, limit time.Duration, condition func() bool) bool {
	deadline := time.Now().Add(limit)
	for !condition() {
		if time.Now().After(deadline) || act.Sleep(ctx, 5*time.Millisecond) != nil {
			return false
		}
	}
	return true
}
