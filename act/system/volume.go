package system

import (
	"context"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
	"jarvis/internal/os/mixer"
)

const volumeStep = 10

// loudness is the state of the default speaker, as the journal stores it.
type loudness struct {
	Percent int  `json:"percent"`
	Muted   bool `json:"muted"`
}

func (l loudness) reply() lang.Phrase {
	if l.Muted {
		return replies.Say("volume.muted").Int("percent", l.Percent)
	}
	return replies.Say("volume.level").Int("percent", l.Percent)
}

func (l loudness) String() string { return l.reply().In(lang.English) }

// speaker is the way to a speaker's volume.
type speaker struct {
	get func(ctx context.Context) (mixer.Loudness, error)
	set func(ctx context.Context, l mixer.Loudness) error
}

var defaultSpeaker = speaker{get: mixer.Speaker, set: mixer.SetSpeaker}

// VolumeChange is the way back from volume.
var VolumeChange = defaultSpeaker.change()

// Volume is volume.
func Volume() act.Tool { return defaultSpeaker.tool() }

// Loudness words the present volume.
func Loudness(ctx context.Context) (string, error) {
	l, err := defaultSpeaker.read(ctx)
	return l.String(), err
}

func (s speaker) read(ctx context.Context) (loudness, error) {
	l, err := s.get(ctx)
	if err != nil {
		return loudness{}, noSpeaker.Because(err).Err()
	}
	return loudness(l), nil
}

func (s speaker) write(ctx context.Context, l loudness) error {
	if err := s.set(ctx, mixer.Loudness(l)); err != nil {
		return noSpeaker.Because(err).Err()
	}
	return nil
}

func (s speaker) change() act.Reversible[loudness] {
	return act.Reversible[loudness]{
		Kind:     "volume",
		Describe: func(loudness) lang.Phrase { return replies.Say("volume.change") },
		Undo:     func(ctx context.Context, before loudness, _ []byte) error { return s.write(ctx, before) },
	}
}

type volumeParams struct {
	Action string `json:"action" enum:"get,up,down,set,mute,unmute"`
	Level  *int   `json:"level,omitempty" min:"0" max:"100"`
}

func (s speaker) tool() act.Tool {
	return act.New(act.Spec[volumeParams]{
		Name: "volume", Description: "read or change the speaker's volume",
		Traits:  act.Traits{Repeats: true, Answers: true, Does: act.Closes | act.Saves | act.Sets, Undo: []act.Undoer{s.change()}},
		Reading: func(p volumeParams) bool { return p.Action == "get" },
		Plan:    s.plan,
	})
}

func (s speaker) plan(ctx context.Context, _ *act.Caller, p volumeParams) (act.Plan, error) {
	if p.Action == "set" && p.Level == nil {
		return act.Plan{}, replies.Say("volume.no_level").Err()
	}
	before, err := s.read(ctx)
	if err != nil {
		return act.Plan{}, err
	}
	after := p.applyTo(before)
	result := act.Result{Reply: after.reply()}
	if after == before {
		return act.Plan{Run: func(context.Context) (act.Result, error) { return result, nil }}, nil
	}
	return act.Plan{
		Snapshot: func(context.Context) (*store.Change, error) { return s.change().Record(before, nil) },
		Slight:   true,
		Run:      func(ctx context.Context) (act.Result, error) { return result, s.write(ctx, after) },
	}, nil
}

// applyTo takes the level as the size of the step for up and down.
func (p volumeParams) applyTo(l loudness) loudness {
	level := volumeStep
	if p.Level != nil {
		level = *p.Level
	}
	switch p.Action {
	case "up":
		return loudness{Percent: max(l.Percent, min(100, l.Percent+level))}
	case "down":
		l.Percent = max(0, l.Percent-level)
	case "set":
		return loudness{Percent: level}
	case "mute", "unmute":
		l.Muted = p.Action == "mute"
	}
	return l
}
