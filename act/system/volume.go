package system

import (
	"context"
	"errors"
	"fmt"

	"jarvis/act"
	"jarvis/internal/base/store"
)

const volumeStep = 10

// loudness is the state of the default speaker.
type loudness struct {
	Percent int  `json:"percent"`
	Muted   bool `json:"muted"`
}

func (l loudness) String() string {
	if l.Muted {
		return fmt.Sprintf("The sound is muted; the volume is %d%%.", l.Percent)
	}
	return fmt.Sprintf("The volume is %d%%.", l.Percent)
}

// VolumeChange is the way back from volume.
var VolumeChange = act.Reversible[loudness]{Kind: "volume", Undo: func(ctx context.Context, before loudness, _ []byte) error {
	return setLoudness(ctx, before)
}}

type volumeParams struct {
	Action string `json:"action" enum:"get,up,down,set,mute,unmute"`
	Level  *int   `json:"level,omitempty" min:"0" max:"100"`
}

// Volume is volume.
func Volume() act.Tool {
	return act.New(act.Spec[volumeParams]{
		Name: "volume", Description: "read or change the speaker's volume",
		Traits:  act.Traits{Repeats: true, Does: act.Closes | act.Saves | act.Sets, Undo: []act.Undoer{VolumeChange}},
		Reading: func(p volumeParams) bool { return p.Action == "get" },
		Plan: func(ctx context.Context, _ *act.Caller, p volumeParams) (act.Plan, error) {
			if p.Action == "set" && p.Level == nil {
				return act.Plan{}, errors.New("setting the volume needs a level, from 0 to 100")
			}
			before, err := readLoudness(ctx)
			after := p.applyTo(before)
			return act.Plan{
				Snapshot: func(context.Context) (*store.Change, error) {
					if after == before {
						return nil, nil
					}
					return VolumeChange.Change("the change of volume", before, nil)
				},
				Run: func(ctx context.Context) (_ act.Result, err error) {
					if after != before {
						err = setLoudness(ctx, after)
					}
					return act.Result{Text: after.String()}, err
				},
			}, err
		},
	})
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

// Loudness words the present volume.
func Loudness(ctx context.Context) (string, error) {
	l, err := readLoudness(ctx)
	return l.String(), err
}
