package promises

import (
	"database/sql"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarvis/internal/testbed/scripted"
)

// recordedUser is where the user's home folder lay when it was recorded. record_linux_test.go shows all that was done in it.
const recordedUser = "/home/asha"

const (
	settingsFolder = ".config/jarvis"
	database       = ".local/share/jarvis/jarvis.db"
)

// inHomeOf gives the program a copy of the home folder that a release wrote.
func inHomeOf(t *testing.T, r release) *jarvis {
	j := newJarvis(t)
	must(t, os.CopyFS(j.user, os.DirFS(r.path("home"))))
	db, err := sql.Open("sqlite", filepath.Join(j.user, database))
	must(t, err)
	defer db.Close()
	// The journal names files by their whole paths.
	_, err = db.Exec("UPDATE journal SET details = replace(details, ?, ?)", recordedUser, j.user)
	must(t, err)
	return j
}

func TestAnOldHomeKeepsItsSettingsAndTheirComments(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		j := inHomeOf(t, r)
		j.checkSettings(recorded[map[string]string](t, r, "settings.json"))
		j.must("settings", "speak.volume", "55")
		then, err := os.ReadFile(r.path("home/" + settingsFolder + "/config.toml"))
		must(t, err)
		now, err := os.ReadFile(filepath.Join(j.user, settingsFolder, "config.toml"))
		must(t, err)
		for _, line := range missing(strings.Split(string(then), "\n"), strings.Split(string(now), "\n")) {
			if !strings.HasPrefix(line, "volume") && !strings.HasPrefix(line, "version") {
				t.Errorf("config.toml has lost the line %q", line)
			}
		}
	})
}

func TestAnOldHomeKeepsItsHistory(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		then, err := os.ReadFile(r.path("history.json"))
		must(t, err)
		j := inHomeOf(t, r)
		j.must("do", "get_datetime") // whatever a start does to the data is then done
		turns := decode[[]json.RawMessage](t, j.must("history", "--json"))
		for i, turn := range decode[[]json.RawMessage](t, string(then)) {
			if i >= len(turns) || !holds(t, turns[i], turn) {
				t.Fatalf("the history has lost %s", turn)
			}
		}
	})
}

func TestAnOldHomeKeepsItsFactsTimersAndOwnCommands(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		j := inHomeOf(t, r)
		j.says([]string{"do", "recall", `{"query":"peanuts"}`}, "allergic to peanuts")
		j.says([]string{"do", "recall", `{"query":"sister"}`}, "Priya")
		j.says([]string{"do", "list_timers"}, "tea", "renew the passport", "water the plants", "every Monday", "7:00 AM")
		j.says([]string{"ask", "--quiet", "focus time"}, "25 minutes")
		j.says([]string{"ask", "--quiet", "double 21"}, "42")
	})
}

func TestAnOldHomeKeepsItsConversation(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		j := inHomeOf(t, r)
		model := scripted.New(t, scripted.Says("Mice, mostly."))
		j.must("settings", "model.url", model.URL)
		j.says([]string{"ask", "--quiet", "and what do they eat"}, "Mice")
		if sent := strings.Join(model.Requests(), "\n"); !strings.Contains(sent, "Owls hunt at night.") {
			t.Errorf("the model was not told of the earlier turn: %s", sent)
		}
	})
}

func TestWhatWasDoneInAnOldHomeCanBeUndone(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		j := inHomeOf(t, r)
		for _, step := range []struct{ undone, file, want string }{
			{undone: "trashing", file: "Documents/plan.txt", want: "second"},
			{undone: "moving", file: "plan.txt", want: "second"},
			{undone: "overwriting", file: "plan.txt", want: "first"},
			{undone: "creating", file: "plan.txt"},
		} {
			j.says([]string{"undo"}, "plan.txt")
			if got, _ := os.ReadFile(filepath.Join(j.user, step.file)); string(got) != step.want {
				t.Fatalf("once %s is undone, %s holds %q", step.undone, step.file, got)
			}
		}
	})
}
