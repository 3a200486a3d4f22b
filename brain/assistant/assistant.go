// Package assistant has the tools that change Jarvis itself, which only the user's own words reach.
package assistant

import (
	"context"
	"strings"

	"jarvis/act"
	"jarvis/brain/persona"
	"jarvis/internal/ability"
	"jarvis/internal/base/config"
	"jarvis/internal/base/lang"
)

type modeParams struct {
	Mode string `json:"mode" enum:"casual,creative,companion"`
}

func setMode(kit *ability.Kit) act.Tool {
	return act.New(act.Spec[modeParams]{
		Name: "set_mode", Description: "switch the mode", UserOnly: true, Traits: act.Traits{Does: act.Sets},
		Run: func(_ context.Context, p modeParams) (act.Result, error) {
			return set(kit, "assistant.mode", p.Mode, replies.Say("mode").Text("mode", p.Mode))
		},
	})
}

type personaParams struct {
	Persona string `json:"persona" max:"50"`
}

func setPersona(kit *ability.Kit) act.Tool {
	return act.New(act.Spec[personaParams]{
		Name: "set_persona", Description: "switch the persona", UserOnly: true, Traits: act.Traits{Does: act.Sets},
		Run: func(_ context.Context, p personaParams) (act.Result, error) {
			if _, err := persona.Load(kit.Home.SettingsDir, p.Persona, persona.Modes[0], ""); err != nil {
				return act.Result{}, err
			}
			return set(kit, "assistant.persona", strings.ToLower(p.Persona), replies.Say("persona").Text("persona", p.Persona))
		},
	})
}

func set(kit *ability.Kit, key, value string, reply lang.Phrase) (act.Result, error) {
	if err := config.Set(kit.Home.Settings(), key, value); err != nil {
		return act.Result{}, err
	}
	return act.Result{Reply: reply}, kit.Reload()
}

func copyDictation(kit *ability.Kit) act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "copy_dictation", Description: "put the last dictation on the clipboard", UserOnly: true, Traits: act.Traits{Does: act.Sets},
		Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			text, err := kit.Dictation.Text()
			if err != nil {
				return act.Result{}, err
			}
			return act.Result{Reply: replies.Say("dictation_copied")}, kit.Keep(ctx, text)
		},
	})
}

func retryDictation(kit *ability.Kit) act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "retry_dictation", Description: "recognise what is missing from the last dictation again", UserOnly: true,
		Traits: act.Traits{Does: act.Sets},
		Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			text, err := kit.Dictation.Retry(ctx)
			if err != nil {
				return act.Result{}, err
			}
			return act.Result{Reply: replies.Say("missing_copied")}, kit.Keep(ctx, text)
		},
	})
}

func newConversation(kit *ability.Kit) act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "new_conversation", Description: "empty the model's context", UserOnly: true, Traits: act.Traits{Does: act.Removes},
		Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			return act.Result{Reply: replies.Say("afresh")}, kit.Store.ClearContext(ctx)
		},
	})
}
