package config

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/lang"
)

func naming(name string) []byte { return []byte("version = 1\n[assistant]\nname = \"" + name + "\"\n") }

// watching returns live settings that have taken up the file, and a function that waits for their next reload.
func watching(t *testing.T, path string) (*Live, func() error) {
	live := NewLive(path, Default())
	reloads := make(chan error, 16)
	live.Reloaded = func(err error) { reloads <- err }
	var watch sync.WaitGroup
	watch.Go(func() { live.Watch(t.Context()) })
	t.Cleanup(watch.Wait)
	next := func() error {
		select {
		case err := <-reloads:
			return err
		case <-time.After(time.Minute):
			t.Fatal("the settings were not reloaded")
			return nil
		}
	}
	if err := next(); err != nil {
		t.Fatal(err)
	}
	return live, next
}

func TestSettingsApplyHoweverTheyAreSaved(t *testing.T) {
	t.Parallel()
	for how, save := range map[string]func(path string, text []byte){
		"in place": func(path string, text []byte) { os.WriteFile(path, text, 0o600) },
		"by renaming": func(path string, text []byte) {
			os.WriteFile(path+".new", text, 0o600)
			os.Rename(path+".new", path)
		},
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "config.toml")
			save(path, naming("Early"))
			live, reloaded := watching(t, path)
			for _, name := range []string{"Friday", "Edith"} {
				save(path, naming(name))
				if err := reloaded(); err != nil || live.Get().Assistant.Name != name {
					t.Fatalf("got %q, %v", live.Get().Assistant.Name, err)
				}
			}
			save(path, []byte("version = 1\nnonsense"))
			if err := reloaded(); err == nil || live.Get().Assistant.Name != "Edith" {
				t.Errorf("a bad file gave %q, %v", live.Get().Assistant.Name, err)
			}
		})
	}
}

func TestALinkedFileIsWatchedWhereItLies(t *testing.T) {
	t.Parallel()
	path, target := filepath.Join(t.TempDir(), "config.toml"), filepath.Join(t.TempDir(), "jarvis.toml")
	os.WriteFile(target, naming("Early"), 0o600)
	os.Symlink(target, path)
	if _, err := os.Readlink(path); err != nil {
		t.Skip("this system makes no links:", err)
	}
	live, reloaded := watching(t, path)
	os.WriteFile(target, naming("Edith"), 0o600)
	if err := reloaded(); err != nil || live.Get().Assistant.Name != "Edith" {
		t.Errorf("got %q, %v", live.Get().Assistant.Name, err)
	}
}

func TestAFileThatCannotBeWatchedIsLookedAt(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "commands.toml")
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		changes := make(chan struct{}, 16)
		file := &watched{path: path, changed: func() { changes <- struct{}{} }}
		go file.polled(ctx)
		for i, step := range []func(){func() {}, func() { os.WriteFile(path, []byte("#"), 0o600) }, func() { os.Remove(path) }} {
			step()
			time.Sleep(time.Minute + time.Second)
			if len(changes) != i+1 {
				t.Errorf("%d changes after step %d", len(changes), i)
			}
		}
	})
}

func TestALanguageHasItsOwnSettingOrTheGeneralOne(t *testing.T) {
	t.Parallel()
	c := Default()
	for l, want := range map[*lang.Language]Setting{
		lang.English:           {Key: "speak.voice", Value: c.Speak.Voice},
		lang.Named("hinglish"): {Key: "speak.hinglish_voice", Value: c.Speak.HinglishVoice},
		{Name: "elvish"}:       {Key: "speak.voice", Value: c.Speak.Voice},
	} {
		if got := c.Voice(l); got != want {
			t.Errorf("%s: got %+v", l.Name, got)
		}
	}
}
