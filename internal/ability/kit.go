package ability

import (
	"context"
	"reflect"
	"sync"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/paths"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
	"jarvis/internal/base/writing"
)

// Kit is what the tools work with. Making the tools calls none of it, so an empty one serves for listing them.
type Kit struct {
	Home     home.Home
	Settings func() config.Config
	Reload   func() error // applies the settings after a tool has changed them
	Policy   func() paths.Policy
	Store    *store.Store
	Session  *desktop.Session
	Overlay  desktop.Overlay

	Open func(ctx context.Context, target string) error // in the user's own program for it
	Keep func(ctx context.Context, text string) error   // on the clipboard, so that it can be undone
	See  func(ctx context.Context, png []byte, question string) (string, error)
	// Ask has the model follow an instruction, with no tools and no conversation.
	Ask   func(ctx context.Context, instruction, text string) (string, error)
	Embed func(ctx context.Context, text string) ([]float32, error)

	// Timers are shared with what rings them.
	Timers    Timers
	Dictation Dictation

	// VoiceControl is set only in the tray program.
	VoiceControl Switch
	// Phrases gives the user's own commands for the program in front.
	Phrases func() []string

	// Notify shows a notice. It is set only in the tray program, which alone lets the abilities serve.
	Notify func(title string, text lang.Phrase)

	shared sync.Map
}

// Shared gives the one T of a kit, which its tools, its service and the page all use.
func Shared[T any](kit *Kit, fresh func(*Kit) *T) *T {
	key := reflect.TypeFor[T]()
	value, isMade := kit.shared.Load(key)
	if !isMade {
		value, _ = kit.shared.LoadOrStore(key, fresh(kit))
	}
	shared, _ := value.(*T)
	return shared
}

// Holds tells whether the condition of a name is met.
func (k *Kit) Holds(ctx context.Context, condition string, slots Slots) bool {
	return ConditionNamed(condition)(ctx, k, slots)
}

// Switch is a mode that is on or off.
type Switch interface {
	IsOn() bool
	Set(on bool) error
}

// Timers are the countdowns, alarms and reminders.
type Timers interface {
	Tools() []act.Tool
	Refresh() // after the store has changed under them
}

// Dictation is the last dictation.
type Dictation interface {
	Text() (string, error)
	Retry(ctx context.Context) (string, error)
	// IsIn reports whether a field has its last words as they were typed. It reads none if nothing was dictated.
	IsIn(read func() writing.Field) bool
}
