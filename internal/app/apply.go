package app

import (
	"context"
	"os"
	"time"

	"jarvis/act"
	"jarvis/installer/autostart"
	"jarvis/internal/base/event"
)

func (r *resident) refresh() error {
	err := r.reload()
	if r.trouble("settings", err); err == nil {
		r.applySettings()
	}
	return err
}

func (r *resident) applySettings() {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.settings()
	if r.bindKeys(s.Keys); !grabsKeys() {
		s.Keys.Approve, s.Keys.Deny = "", ""
	}
	r.applyHearing(r.inForce, s)
	r.inForce = s
	r.bus.Publish(0, event.Settings{Name: s.Assistant.Name, Key: r.key.label, DictateKey: r.dictationKey.label, Wake: s.Listen.Wake,
		ApproveKey: s.Keys.Approve, DenyKey: s.Keys.Deny, Muted: s.Speak.Muted,
		Autostart: autostart.Enabled(), ShowHeard: s.Notices.Heard, Mode: s.Assistant.Mode, Remote: remoteHost(s.Model)})
}

// watchSettings applies the settings and the user's own commands whenever they are saved.
func (r *resident) watchSettings(ctx context.Context) {
	stamp := func() time.Time {
		info, err := os.Stat(r.home.Settings())
		if err != nil {
			return time.Time{}
		}
		return info.ModTime()
	}
	for seen := stamp(); act.Sleep(ctx, 2*time.Second) == nil; {
		r.toolkit.commands.own.Refresh()
		if now := stamp(); !now.IsZero() && !now.Equal(seen) {
			seen = now
			_ = r.refresh() // it has raised the trouble itself
		}
	}
}
