package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/act/desktop"
	"jarvis/act/system"
	"jarvis/brain/agent"
	"jarvis/brain/memory"
	"jarvis/brain/persona"
	"jarvis/internal/base/config"
)

// phrase gives an instant reply in the persona's language.
func (k toolkit) phrase(text string) string {
	character, _ := k.language.engines.character() // with a broken file it is English, and the model's turns report the fault
	return character.Phrase(text)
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

type modeParams struct {
	Mode string `json:"mode" enum:"casual,creative,companion"`
}

type personaParams struct {
	Persona string `json:"persona" max:"50"`
}

// ownTools change Jarvis itself, so only the user's own words reach them.
func (k toolkit) ownTools() []act.Tool {
	set := func(key, value, reply string) (act.Result, error) {
		if err := config.Set(k.home.Settings(), key, value); err != nil {
			return act.Result{}, err
		}
		return act.Result{Text: reply}, k.reload()
	}
	return []act.Tool{
		act.New(act.Spec[modeParams]{Name: "set_mode", Description: "switch the mode", UserOnly: true, Run: func(_ context.Context, p modeParams) (act.Result, error) {
			return set("assistant.mode", p.Mode, "Switched to "+p.Mode+" mode.")
		}}),
		act.New(act.Spec[personaParams]{Name: "set_persona", Description: "switch the persona", UserOnly: true, Run: func(_ context.Context, p personaParams) (act.Result, error) {
			if _, err := persona.Load(k.home.SettingsDir, p.Persona, persona.Modes[0], ""); err != nil {
				return act.Result{}, err
			}
			return set("assistant.persona", strings.ToLower(p.Persona), "This is "+p.Persona+" now.")
		}}),
		act.New(act.Spec[act.None]{Name: "copy_dictation", Description: "put the last dictation on the clipboard", UserOnly: true, Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			text, err := k.dictated.Text()
			if err != nil {
				return act.Result{}, err
			}
			return act.Result{Text: "The last dictation is on the clipboard."}, system.Keep(ctx, k.store, text)
		}}),
		act.New(act.Spec[act.None]{
			Name: "retry_dictation", Description: "recognise what is missing from the last dictation again", UserOnly: true,
			Run: func(ctx context.Context, _ act.None) (act.Result, error) {
				text, err := k.dictated.Retry(ctx)
				if err != nil {
					return act.Result{}, err
				}
				return act.Result{Text: "The missing words are on the clipboard."}, system.Keep(ctx, k.store, text)
			},
		}),
		act.New(act.Spec[act.None]{Name: "new_conversation", Description: "empty the model's context", UserOnly: true, Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			return act.Result{Text: "Starting afresh."}, k.store.ClearContext(ctx)
		}}),
	}
}
