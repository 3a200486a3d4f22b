package webui

import (
	"maps"
	"os"
	"testing"

	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/stock"
)

// storedValues are Preferences that take any change.
type storedValues map[string]string

func (s storedValues) Values() map[string]string { return maps.Clone(s) }
func (storedValues) Choices() []config.Choice    { return nil }
func (storedValues) Models() []stock.Entry       { return nil }
func (storedValues) RemoveModel(string) error    { return nil }

func (s storedValues) Change(key, value string) error {
	s[key] = value
	return nil
}

func TestThePageNeitherShowsNorChangesWhatWidensTheToolsReach(t *testing.T) {
	t.Parallel()
	values := storedValues(config.Default().Texts())
	host := pageHost{page: &Page{Preferences: values, HasTray: func() bool { return true }}}
	for key, allowed := range map[string]bool{"speak.speed": true, "model.url": true, "model.gpu_server": false, "code.python": false} {
		_, shown := host.Setup().Values[key]
		err := host.Change(key, "new")
		if shown != allowed || (err == nil) != allowed || (values[key] == "new") != allowed {
			t.Errorf("%s: shown is %v, and a change gave %v", key, shown, err)
		}
	}
}

func TestItIsTheFirstRunUntilTheSetupIsFinished(t *testing.T) {
	t.Parallel()
	h := home.Home{DataDir: t.TempDir()}
	os.Mkdir(h.RunDir(), 0o700)
	host := pageHost{page: &Page{Home: h, Preferences: storedValues{}, HasTray: func() bool { return true }}}
	before := host.Setup().FirstRun
	host.FinishSetup()
	if !before || host.Setup().FirstRun {
		t.Errorf("the first run is %v before, and %v after", before, host.Setup().FirstRun)
	}
}

func TestAPageThatIsOffSaysHowToTurnItOn(t *testing.T) {
	t.Parallel()
	page := &Page{}
	if err := page.Start(); err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	if _, err := page.Address(); err == nil || page.Audience().Served {
		t.Errorf("got %v, %+v", err, page.Audience())
	}
}
