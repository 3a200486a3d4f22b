package reflex

import (
	"testing"

	"jarvis/act"
	"jarvis/internal/base/config"
)

func TestTheReflexIsCompiledAgainOnlyForANewName(t *testing.T) {
	t.Parallel()
	settings := config.Default()
	current := Current{Settings: func() config.Config { return settings }}
	first := current.Reflex()
	if current.Reflex() != first {
		t.Error("it was compiled twice for one name")
	}
	settings.Assistant.Name = "Friday"
	if current.Reflex() == first {
		t.Error("it was kept for another name")
	}
}

func TestTheUsersCommandsMayCallToolsAndMCPServersOnly(t *testing.T) {
	t.Parallel()
	tools := func() []act.Tool { return []act.Tool{{Name: "volume", Aliases: []string{"set_volume"}}} }
	settings := func() config.Config { return config.Config{MCP: map[string]config.MCP{"notes": {}}} }
	own := Checked("", tools, settings, nil)
	for name, want := range map[string]bool{"volume": true, "set_volume": true, "notes_add": true, "notes": false, "fly": false} {
		if err := own.CheckTool(name); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}
