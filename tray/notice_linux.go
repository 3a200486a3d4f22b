package tray

import (
	"context"
	"errors"
	"html"
	"log/slog"
	"strconv"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"jarvis/internal/os/bus"
)

const notifications, notificationsPath = "org.freedesktop.Notifications", "/org/freedesktop/Notifications"

func callNotifications(method string, arguments ...any) *dbus.Call {
	conn, err := bus.Session()
	if err != nil {
		return &dbus.Call{Err: err}
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	return conn.Object(notifications, notificationsPath).CallWithContext(ctx, notifications+"."+method, 0, arguments...)
}

// Notify shows a desktop notice.
func Notify(title, text string) { show(title, text, nil) }

// TryNotice says why no notice can be shown, if none can.
func TryNotice() error {
	if callNotifications("GetServerInformation").Err != nil {
		return errors.New("no program here shows desktop notices; install one, such as dunst")
	}
	return nil
}

// show returns the notice's id. One with buttons stays until it is closed.
func show(title, text string, buttons []button) (id uint32) {
	actions, hints, timeout := []string{}, map[string]dbus.Variant{}, int32(-1)
	for i, b := range buttons {
		actions = append(actions, strconv.Itoa(i), b.title)
	}
	if len(buttons) > 0 {
		const critical, never = byte(2), 0
		hints["urgency"] = dbus.MakeVariant(critical)
		timeout = never
	}
	call := callNotifications("Notify", "Jarvis", uint32(0), "audio-input-microphone", title, html.EscapeString(text), actions, hints, timeout)
	if err := call.Store(&id); err != nil {
		slog.Warn("a notice could not be shown", "error", err)
	}
	return id
}

// post shows a notice with buttons until remove is called.
func post(title, text string, buttons []button) (remove func()) {
	conn, err := bus.Session()
	if err != nil {
		return func() {}
	}
	removed := make(chan struct{})
	go func() {
		signals := make(chan *dbus.Signal, 16)
		rule := []dbus.MatchOption{dbus.WithMatchSender(notifications), dbus.WithMatchMember("ActionInvoked")}
		if conn.AddMatchSignal(rule...) == nil { // without it, the menu still has the same choices
			conn.Signal(signals)
			defer func() {
				conn.RemoveSignal(signals)
				_ = conn.RemoveMatchSignal(rule...)
			}()
		}
		id := show(title, text, buttons)
		for {
			select {
			case <-removed:
				callNotifications("CloseNotification", id)
				return
			case signal, open := <-signals:
				if !open {
					return
				}
				i, pressed := pressedButton(signal, id)
				if pressed && i < len(buttons) {
					buttons[i].press()
				}
			}
		}
	}()
	return sync.OnceFunc(func() { close(removed) })
}

// pressedButton gives the button's place, if the signal is of a press on this notice.
func pressedButton(signal *dbus.Signal, notice uint32) (place int, pressed bool) {
	var id uint32
	var key string
	if signal.Name != notifications+".ActionInvoked" || dbus.Store(signal.Body, &id, &key) != nil || id != notice {
		return 0, false
	}
	place, err := strconv.Atoi(key)
	return place, err == nil && place >= 0
}
