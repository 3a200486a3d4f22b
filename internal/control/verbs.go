package control

import (
	"fmt"

	"jarvis/internal/base/event"
)

// Handler does a verb, and gives the text of its reply.
type Handler func() (string, error)

// Verbs are those that a host does beside Submit, Answer and Stop.
type Verbs map[Verb]Handler

// Doing is the handler of something that cannot fail.
func Doing(f func()) Handler {
	return func() (string, error) {
		f()
		return "", nil
	}
}

// Trying is the handler of something that has no text to give.
func Trying(f func() error) Handler {
	return func() (string, error) { return "", f() }
}

// Showing answers a second start, on the desktop and in its terminal.
func Showing(bus *event.Bus, greeting func() string) Handler {
	return func() (string, error) {
		notice := event.Notice{Title: "Jarvis is already running", Text: greeting()}
		bus.Publish(0, notice)
		return notice.Title + ". " + notice.Text, nil
	}
}

func (h Host) do(verb Verb) (string, error) {
	if handle, known := h.Verbs[verb]; known {
		return handle()
	}
	if !h.Resident {
		return "", fmt.Errorf("%w in the tray; start it with `jarvis`", ErrNotRunning)
	}
	return "", fmt.Errorf("the running Jarvis does not know %q; quit it and start it again", verb)
}
