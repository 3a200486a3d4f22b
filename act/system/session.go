package system

import (
	"context"

	"jarvis/act"
)

// Lock is lock_screen.
func Lock() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "lock_screen", Description: "lock the screen", Risk: act.Medium,
		Traits: act.Traits{Does: act.Closes},
		Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			return act.Result{Reply: replies.Say("lock.locking")}, lockScreen(ctx)
		},
	})
}

type mediaParams struct {
	Action string `json:"action" enum:"play,pause,next,previous"`
}

// Media is media.
func Media() act.Tool {
	return act.New(act.Spec[mediaParams]{
		Name: "media", Description: "control the music or video player",
		Traits: act.Traits{Repeats: true, Does: act.Opens | act.Closes | act.Sets},
		Run: func(ctx context.Context, p mediaParams) (act.Result, error) {
			return act.Result{Reply: replies.Say("media." + p.Action)}, controlMedia(ctx, p.Action)
		},
	})
}
