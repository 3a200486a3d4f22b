// Package kwin asks Plasma's compositor about its windows, and moves them, by short scripts.
package kwin

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/internal/os/bus"
)

const (
	service  = "org.kde.KWin"
	answers  = "local.jarvis.Script"
	patience = 3 * time.Second
)

// IsRunning reports whether the desktop is Plasma.
func IsRunning() bool { return strings.Contains(os.Getenv("XDG_CURRENT_DESKTOP"), "KDE") }

// CanCapture is false where KWin draws without OpenGL, as in some virtual machines. It then gives no picture of the screen.
func CanCapture() bool {
	conn, err := bus.Session()
	if err != nil {
		return false
	}
	kind, err := conn.Object(service, "/Compositor").GetProperty("org.kde.kwin.Compositing.compositingType")
	return err != nil || kind.Value() != "qpainter"
}

// answer is what a script sends back.
type answer[T any] struct {
	Value T
	Error string
}

// evaluate runs the body of a function in KWin, and gives what it returns. No outside text may be put into it.
func evaluate[T any](body string) (value T, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, err := bus.Session()
	if err != nil {
		return value, err
	}
	name, sent := "jarvis_"+rand.Text(), make(chan string, 1)
	path := dbus.ObjectPath("/" + name)
	take := func(text string) *dbus.Error {
		select {
		case sent <- text:
		default:
		}
		return nil
	}
	if err := conn.ExportMethodTable(map[string]any{"Take": take}, path, answers); err != nil {
		return value, err
	}
	defer conn.Export(nil, path, answers) //nolint:errcheck // the path is valid
	const script = `let answer;
		try { answer = { value: (() => { %s })() }; } catch (error) { answer = { error: String(error) }; }
		callDBus(%q, %q, %q, "Take", JSON.stringify(answer));`
	unload, err := load(ctx, conn, name, fmt.Sprintf(script, body, conn.Names()[0], path, answers))
	defer unload()
	if err != nil {
		return value, fmt.Errorf("KWin took no script: %w", err)
	}
	select {
	case text := <-sent:
		var got answer[T]
		if err := json.Unmarshal([]byte(text), &got); err != nil || got.Error == "" {
			return got.Value, err
		}
		return value, errors.New("KWin: " + got.Error)
	case <-ctx.Done():
		return value, errors.New("KWin does not answer")
	}
}

// load starts a script by starting all that wait, since the number by which one is started alone may be another's too.
func load(ctx context.Context, conn *dbus.Conn, name, script string) (unload func(), err error) {
	scripting := conn.Object(service, "/Scripting")
	const method = "org.kde.kwin.Scripting."
	file, err := os.CreateTemp(os.Getenv("XDG_RUNTIME_DIR"), "jarvis-*.js")
	if err != nil {
		return func() {}, err
	}
	unload = func() {
		scripting.Call(method+"unloadScript", dbus.FlagNoReplyExpected, name)
		os.Remove(file.Name())
	}
	_, err = file.WriteString(script)
	if err := errors.Join(err, file.Close()); err != nil {
		return unload, err
	}
	if err := scripting.CallWithContext(ctx, method+"loadScript", 0, file.Name(), name).Err; err != nil {
		return unload, err
	}
	return unload, scripting.CallWithContext(ctx, method+"start", 0).Err
}
