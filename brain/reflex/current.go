package reflex

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"jarvis/act"
	"jarvis/brain/meaning"
	"jarvis/internal/ability"
	"jarvis/internal/base/child"
	"jarvis/internal/base/config"
)

// Current is the reflex for the present settings. It is compiled anew when the assistant's name changes.
type Current struct {
	Settings func() config.Config
	Embed    meaning.Embed
	Own      *Own
	Holds    func(ctx context.Context, condition string, slots ability.Slots) bool

	mu     sync.Mutex
	name   string
	reflex *Reflex
}

// Reflex returns it.
func (c *Current) Reflex() *Reflex {
	name := c.Settings().Assistant.Name
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.reflex != nil && c.name == name {
		return c.reflex
	}
	r, err := New(name)
	if err != nil { // the templates are built in and tested, and the name enters them as plain words
		panic(err)
	}
	r.Embed = c.Embed
	r.Own, r.Holds = c.Own, c.Holds
	c.reflex, c.name = r, name
	return r
}

// Unchecked returns the user's own commands, for reading speech without acting on it.
func Unchecked(path string) *Own {
	return &Own{Path: path, CheckTool: func(string) error { return nil }, Report: func(error) {}}
}

// Checked returns the user's own commands, which may call these tools, and any of an MCP server of the settings.
func Checked(path string, tools func() []act.Tool, settings func() config.Config, report func(error)) *Own {
	tools = sync.OnceValue(tools)
	check := func(name string) error {
		for server := range settings().MCP {
			if strings.HasPrefix(name, server+"_") {
				return nil
			}
		}
		isNamed := func(tool act.Tool) bool { return tool.Name == name || slices.Contains(tool.Aliases, name) }
		if !slices.ContainsFunc(tools(), isNamed) {
			return fmt.Errorf("there is no tool named %q", name)
		}
		return nil
	}
	isLow := func(name string) bool {
		return slices.ContainsFunc(tools(), func(tool act.Tool) bool {
			return tool.Risk == act.Low && (tool.Name == name || slices.Contains(tool.Aliases, name))
		})
	}
	return &Own{Path: path, CheckTool: check, IsLow: isLow, Report: report}
}

// LaunchIn starts the program of one of the user's commands in their home folder.
func LaunchIn(ctx context.Context, home string, arguments []string) error {
	program := arguments[0]
	if rest, inHome := strings.CutPrefix(filepath.ToSlash(program), "~/"); inHome {
		program = filepath.Join(home, rest)
	}
	cmd := exec.Command(program, arguments[1:]...)
	cmd.Dir = home
	return child.Launch(ctx, cmd)
}
