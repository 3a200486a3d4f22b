package assistant

import (
	"maps"
	"slices"
	"testing"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
)

func TestAWordIsKeptOnceInItsLastSpellingAndAReplacementUnderItsFirst(t *testing.T) {
	t.Parallel()
	h := home.Home{SettingsDir: t.TempDir()}
	live := config.NewLive(h.Settings(), config.Default())
	w := Words{Kit: &ability.Kit{Home: h, Settings: live.Get, Reload: live.Reload}}
	do := func(plan act.Plan, err error) error {
		if err == nil {
			_, err = plan.Run(t.Context())
		}
		return err
	}
	for _, err := range []error{
		do(w.Learning("grafana")), do(w.Learning(" Grafana ")), do(w.Learning("Niamh")), do(w.Unlearning("NIAMH")),
		do(w.Replacing("My address", "old")), do(w.Replacing("my  address", "12 Park Street")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for i, err := range []error{
		do(w.Learning("!!!")), do(w.Unlearning("Niamh")), do(w.Replacing("x", "")), do(w.Replacing("my password", "hunter2")),
		do(w.Unreplacing("nothing")),
	} {
		if err == nil {
			t.Errorf("bad change %d was taken", i)
		}
	}
	s, want := live.Get(), map[string]string{"My address": "12 Park Street"}
	if !slices.Equal(s.Listen.Vocabulary, []string{"Grafana"}) || !maps.Equal(s.Dictate.Replace, want) {
		t.Errorf("got %q and %q", s.Listen.Vocabulary, s.Dictate.Replace)
	}
	if said := w.listed().In(nil); said != "Your vocabulary has Grafana. There are replacements for My address." {
		t.Error(said)
	}
}
