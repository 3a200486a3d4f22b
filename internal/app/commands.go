package app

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
	"jarvis/brain/reflex"
	"jarvis/internal/base/child"
)

// commands is the reflex, which is compiled anew when the assistant's name changes.
type commands struct {
	own   reflex.Own
	embed meaning.Embed

	mu     sync.Mutex
	name   string
	reflex *reflex.Reflex
}

func (k toolkit) newCommands(report func(error)) *commands {
	tools := sync.OnceValue(k.tools)
	return &commands{embed: k.language.engines.Embed, own: reflex.Own{Path: k.home.Commands(), Report: report, CheckTool: func(name string) error {
		for server := range k.settings().MCP {
			if strings.HasPrefix(name, server+"_") {
				return nil
			}
		}
		if !slices.ContainsFunc(tools(), func(tool act.Tool) bool { return tool.Name == name || slices.Contains(tool.Aliases, name) }) {
			return fmt.Errorf("there is no tool named %q; `jarvis tools` lists them", name)
		}
		return nil
	}}}
}

// Reflex returns the reflex for the present settings.
func (k toolkit) Reflex() *reflex.Reflex {
	c, name := k.commands, k.settings().Assistant.Name
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.reflex == nil || c.name != name {
		r, err := reflex.New(name)
		if err != nil { // the templates are built in and tested, and the name enters them as plain words
			panic(err)
		}
		r.Embed, r.Own = c.embed, &c.own
		c.reflex, c.name = r, name
	}
	return c.reflex
}

func (k toolkit) launch(ctx context.Context, arguments []string) error {
	program := arguments[0]
	if rest, inHome := strings.CutPrefix(filepath.ToSlash(program), "~/"); inHome {
		program = filepath.Join(k.policy().Home, rest)
	}
	cmd := exec.Command(program, arguments[1:]...)
	cmd.Dir = k.policy().Home
	return child.Launch(ctx, cmd)
}
