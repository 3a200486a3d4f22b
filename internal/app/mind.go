package app

import (
	"context"
	"fmt"
	"slices"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/brain/agent"
	"jarvis/brain/memory"
	"jarvis/internal/base/lang"
)

// phrase gives an instant reply in the persona's language.
func (k toolkit) phrase(text string) string {
	character, _ := k.language.engines.character() // with a broken file it is English, and the model's turns report the fault
	return character.Phrase(text)
}

func (k toolkit) speaks() *lang.Language {
	character, _ := k.language.engines.character() // with a broken file it is English, and the model's turns report the fault
	return character.Speaks()
}

func (k toolkit) memory() memory.Memory {
	return memory.Memory{Store: k.store, Embed: k.language.engines.Embed}
}

// agent returns an agent that calls the tools of a gate.
func (k toolkit) agent(gate *act.Gate) *agent.Agent {
	return &agent.Agent{
		Model: k.language.endpoint, Embed: k.language.engines.Embed, Store: k.store, Facts: k.memory().Fitting,
		Tools: func(ctx context.Context) []act.Tool {
			return slices.DeleteFunc(gate.Tools(ctx), func(tool act.Tool) bool { return tool.UserOnly || lacks(tool.Name) != nil })
		},
		Settings: func() (agent.Settings, error) {
			s := k.settings()
			character, err := k.language.engines.character()
			settings := agent.Settings{Character: character, UserName: s.Assistant.UserName, MaxSteps: s.Model.MaxSteps, Think: s.Model.Think}
			if d, err := k.session.Desktop(); err == nil {
				size := desktop.Bounds(d).Size()
				settings.Screen, settings.Program = fmt.Sprintf("%dx%d", size.X, size.Y), d.Focused().Program
			}
			return settings, err
		},
	}
}
