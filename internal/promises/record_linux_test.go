package promises

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarvis/installer/models"
	"jarvis/internal/testbed/scripted"
)

var toRecord = flag.String("record", "", "the commit that -program was built from, whose testdata is to be written")

// TestRecordARelease asks the program for all that it can list, and reads the rest from its source.
func TestRecordARelease(t *testing.T) {
	if *toRecord == "" {
		t.Skip("-record=COMMIT runs this")
	}
	r, j := release(*toRecord), newJarvis(t)
	source := readTree(t, r.source(t), "linux")
	must(t, os.RemoveAll(r.path("")))
	must(t, os.MkdirAll(r.path(""), 0o755))
	tools, renamed := j.tools(), source.otherParameterNames()
	for i := range tools {
		tools[i].Renamed = renamed[tools[i].Name]
	}
	writeList(t, r.path("tools.json"), tools)
	writeList(t, r.path("commands.json"), j.commands())
	writeSettings(t, r.path("defaults.json"), j.settings())
	writeList(t, r.path("routes.json"), source.routes())
	writeList(t, r.path("events.json"), source.events())
	recordHome(t, r)
}

func recordHome(t *testing.T, r release) {
	j := newJarvis(t)
	cache, err := models.Open() // facts get their vectors from MiniLM
	must(t, err)
	j.launcher = append([]string{"bwrap", "--dev-bind", "/", "/", "--tmpfs", "/home", "--bind", j.user, recordedUser}, j.launcher...)
	j.env = append(j.env, "HOME="+recordedUser, "JARVIS_MODELS="+cache.Dir)
	defaults := j.settings()
	j.configure()
	j.teach()
	for _, call := range [][2]string{
		{"remember", `{"fact":"I am allergic to peanuts"}`},
		{"remember", `{"fact":"My sister is called Priya"}`},
		{"set_timer", `{"seconds":600,"label":"tea"}`},
		{"set_reminder", `{"at":"1 January 2099 at 9 am","text":"renew the passport"}`},
		{"write_file", `{"path":"plan.txt","content":"first"}`},
		{"write_file", `{"path":"plan.txt","content":"second"}`},
		{"move_file", `{"from":"plan.txt","to":"Documents/plan.txt"}`},
		{"trash_file", `{"path":"Documents/plan.txt"}`},
	} {
		j.must("do", "--yes", call[0], call[1])
	}
	j.must("ask", "--quiet", "remind me every Monday at 6 pm to water the plants")
	j.must("ask", "--quiet", "set an alarm for 7 am")
	j.must("settings", "model.url", scripted.New(t, scripted.Says("Owls hunt at night.")).URL)
	j.must("ask", "--quiet", "tell me about owls")
	j.must("settings", "model.url", "")

	chosen := j.settings()
	maps.DeleteFunc(chosen, func(key, value string) bool { return value == defaults[key] })
	writeSettings(t, r.path("settings.json"), chosen)
	writeList(t, r.path("history.json"), decode[[]json.RawMessage](t, j.must("history", "--json")))
	for _, passing := range []string{"run", "jarvis.log"} {
		must(t, os.RemoveAll(filepath.Join(j.user, filepath.Dir(database), passing)))
	}
	must(t, os.CopyFS(r.path("home"), os.DirFS(j.user)))
	must(t, os.WriteFile(r.path("home/Documents/list.txt"), []byte("git keeps no empty folder\n"), 0o644))
}

// configure changes settings as a user would: the simple ones by command, and lists and tables in the file.
func (j *jarvis) configure() {
	for _, setting := range [][2]string{
		{"assistant.name", "Friday"}, {"assistant.user_name", "आशा"}, {"assistant.mode", "creative"}, {"keys.talk", "ctrl+alt+k"},
		{"listen.wake", "true"}, {"listen.pause_ms", "600"}, {"speak.speed", "1.25"}, {"speak.volume", "70"},
		{"model.protocol", "json"}, {"page.port", "8123"}, {"web.place", "Pune"}, {"history.keep_days", "36500"},
	} {
		j.must("settings", setting[0], setting[1])
	}
	j.edit("config.toml", func(text string) string {
		return strings.NewReplacer(
			"[listen]\n", "[listen]\nvocabulary = [\"Siddharth\"] # my brother\n",
			"[dictate]\n", "[dictate]\nreplace = { \"my address\" = \"12 Park Street\" }\n",
			"[files]\n", "[files]\nfolders = [\"~/Documents\"]\n",
			"[web]\n", "[web]\nallow_hosts = [\"127.0.0.1\"]\n",
		).Replace(text) + "\n[mcp.notes]\ncommand = [\"true\"]\nlow = [\"search\"]\nmedium = [\"add\"]\n"
	})
}

// teach adds one command by voice and one in the file.
func (j *jarvis) teach() {
	j.must("ask", "--quiet", "--yes", "When I say focus time, set a timer for 25 minutes.")
	j.edit("commands.toml", func(text string) string {
		return text + "\n[[command]]\nsay = \"double {n}\"\ndo = [{tool = \"calculate\", expression = \"2 * {n}\"}]\n"
	})
}

func (j *jarvis) edit(name string, change func(string) string) {
	path := filepath.Join(j.user, settingsFolder, name)
	text, err := os.ReadFile(path)
	must(j.t, err)
	must(j.t, os.WriteFile(path, []byte(change(string(text))), 0o600))
}

// writeList gives each item a line.
func writeList[T any](t *testing.T, path string, items []T) {
	if len(items) == 0 {
		t.Fatal("nothing was found for", path)
	}
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, item := range items {
		must(t, encoder.Encode(item))
	}
	list := "[\n" + strings.ReplaceAll(strings.TrimSpace(lines.String()), "\n", ",\n") + "\n]\n"
	must(t, os.WriteFile(path, []byte(list), 0o644))
}

func writeSettings(t *testing.T, path string, values map[string]string) {
	data, err := json.MarshalIndent(values, "", "  ")
	must(t, err)
	must(t, os.WriteFile(path, append(data, '\n'), 0o644))
}
