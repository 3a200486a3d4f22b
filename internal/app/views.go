package app

import (
	"context"

	"jarvis/act/guide"
	"jarvis/act/screen"
	"jarvis/brain"
	"jarvis/brain/llm"
	"jarvis/brain/persona"
	"jarvis/installer/preferences"
	"jarvis/internal/ability"
	"jarvis/internal/base/keys"
	"jarvis/internal/base/listing"
	"jarvis/internal/control"
	"jarvis/internal/os/machine"
	"jarvis/internal/os/opener"
	"jarvis/speak/voices"
	"jarvis/tray"
	"jarvis/webui"
)

func (r *resident) newPanel() *preferences.Panel {
	return &preferences.Panel{
		Store: Preferences(r.home, r.settings.Get),
		Life:  r.life, Supply: r.Engines.Supply, Bus: r.bus, Report: r.troubles.Report, Reload: r.settings.Reload,
		Voice: r.Engines.Voices.Chosen, SpeechModel: r.Engines.Hearing.SpeechModel, Modes: persona.Modes, Servers: llm.Presets(),
		Personas: func() []string { return persona.Names(r.home.SettingsDir) },
		Hush:     r.Brain.Halt, CloseLanguage: r.Engines.Model.Close,
		Prepare: func() { go r.warm(r.life) }, CheckKey: func(chord keys.Chord) error { return r.keys.Check(chord) },
	}
}

func (r *resident) newPage() *webui.Page {
	return &webui.Page{
		Home: r.home, Settings: r.settings.Get().Page, Screenshots: screen.Folder(), Bus: r.bus, Store: r.kit.Store,
		Preferences: r.panel, Microphone: r.Ears, SpeakerLevel: r.Mouth.Level, Greeting: r.keys.Greeting,
		Answer: r.Brain.Answer, ServerModels: r.Engines.Model.ServerModels,
		Erase: r.Brain.Erase, RemoveTimer: r.Brain.Removing(r.kit.timers.Removal), Forget: r.Brain.Removing(r.kit.facts().Removal),
		Waiting: forms{r}, Entries: forms{r}, Phrasebook: forms{r}, Provisions: forms{r},
		Buttons: map[string]func(){
			"talk": r.Brain.Talk, "stop": r.Brain.Stop, "undo": r.calling("undo"), "snooze": r.calling("snooze"),
			"dismiss": r.dismiss,
		},
		Send:    func(text string) error { return r.submit(brain.Request{Text: text, Typed: true}) },
		Preview: r.preview,
		Kept:    func(ctx context.Context) []listing.Section { return ability.Kept(ctx, &r.kit.Kit) },
		Help:    func() []listing.Section { return guide.Sections(r.Engines.speaks()) },
		HasTray: func() bool { return tray.Available() == nil },
	}
}

func (r *resident) trayCommands() tray.Commands {
	report := r.troubles.Report
	return tray.Commands{
		Talk: r.Brain.Talk, Dictate: r.Brain.Dictate, Stop: r.Brain.Stop, Answer: r.Brain.Answer, Quit: r.quit,
		Undo: r.calling("undo"), Snooze: r.calling("snooze"), Dismiss: r.dismiss, Choices: r.panel.Choices,
		Audience:     func() tray.Audience { return tray.Audience(r.page.Audience()) },
		VoiceControl: func(on bool) { report(r.kit.VoiceControl.Set(on)) },
		Page:         func() { report(r.page.Open(r.life)) },
		CancelTimer:  func(id int64) { report(r.Brain.Removing(r.kit.timers.Removal)(r.life, id)) },
		Change:       func(key, value string) { report(r.panel.Change(key, value)) },
		Accept:       func(model string) { report(r.panel.Accept(model)) },
		Settings:     func() { report(opener.Edit(r.life, r.home.Settings())) },
	}
}

func (r *resident) verbs() control.Verbs {
	return control.Verbs{
		control.Talk:           control.Doing(r.Brain.Talk),
		control.Dictate:        control.Doing(r.Brain.Dictate),
		control.Quit:           control.Doing(r.quit),
		control.Erased:         control.Trying(r.Brain.Erase),
		control.Reload:         control.Trying(r.settings.Reload),
		control.Show:           control.Showing(r.bus, r.keys.Greeting),
		control.Page:           r.page.Address,
		control.Status:         machine.Vitals,
		control.Dictated:       r.kit.dictated.Text,
		control.RetryDictation: func() (string, error) { return r.kit.dictated.Retry(r.life) },
	}
}

func (r *resident) dismiss() { r.troubles.Report(r.kit.timers.Dismiss(r.life)) }

func (r *resident) preview() error {
	if err := r.panel.CheckVoice(); err != nil {
		return err
	}
	return r.submit(brain.Request{Phrase: voices.Sample})
}

func (r *resident) submit(request brain.Request) error {
	_, err := r.Brain.Submit(request)
	return err
}

func (r *resident) calling(tool string) func() {
	return func() { r.troubles.Report(r.Brain.Button(tool)) }
}
