package assistant

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
	"jarvis/internal/base/lang"
)

func do(t *testing.T, kit *ability.Kit, caller *act.Caller, tool, params string) act.Outcome {
	return act.NewGate(tools(kit)...).Do(t.Context(), caller, act.Call{Tool: tool, Params: json.RawMessage(params)})
}

func TestOnlyTheUserChangesASettingAndOnlyToWhatExists(t *testing.T) {
	t.Parallel()
	reloads := 0
	kit := &ability.Kit{Home: home.Home{SettingsDir: t.TempDir()}, Reload: func() error {
		reloads++
		return nil
	}}
	os.WriteFile(kit.Home.Settings(), []byte("version = 1\n"), 0o600)
	if got := do(t, kit, &act.Caller{Model: true}, "set_mode", `{"mode":"companion"}`); got.Status != event.Denied {
		t.Errorf("the model got %+v", got)
	}
	if got := do(t, kit, &act.Caller{}, "set_persona", `{"persona":"nobody"}`); got.Status != event.Failed {
		t.Errorf("an unknown persona gave %+v", got)
	}
	got := do(t, kit, &act.Caller{}, "set_mode", `{"mode":"creative"}`)
	if words := got.Reply.In(lang.Named("hinglish")); words != "Ab creative mode hai." {
		t.Errorf("it said %q", words)
	}
	saved, _ := os.ReadFile(kit.Home.Settings())
	if reloads != 1 || !strings.Contains(string(saved), "creative") || strings.Contains(string(saved), "nobody") {
		t.Errorf("after %d reloads the settings are\n%s", reloads, saved)
	}
}

type dictation struct{ ability.Dictation }

func (dictation) Text() (string, error)                 { return "Dear Asha", nil }
func (dictation) Retry(context.Context) (string, error) { return "", errors.New("nothing is missing") }

func TestADictationReachesTheClipboardOnlyIfThereIsOne(t *testing.T) {
	t.Parallel()
	var kept []string
	kit := &ability.Kit{Dictation: dictation{}, Keep: func(_ context.Context, text string) error {
		kept = append(kept, text)
		return nil
	}}
	copied, retried := do(t, kit, &act.Caller{}, "copy_dictation", ""), do(t, kit, &act.Caller{}, "retry_dictation", "")
	if copied.Status != event.OK || retried.Say != "Nothing is missing." || len(kept) != 1 || kept[0] != "Dear Asha" {
		t.Errorf("got %q and %q, and kept %q", copied.Say, retried.Say, kept)
	}
}
