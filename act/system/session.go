package system

import (
	"context"

	"jarvis/act"
	"jarvis/internal/base/lang"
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

// track is what a player has on.
type track struct {
	title, artist, album string
	isPaused             bool
}

// NowPlaying is now_playing.
func NowPlaying() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "now_playing", Description: "the song that is playing",
		Traits: act.Traits{Reads: true, Outside: true, Answers: true},
		Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			t, err := currentTrack(ctx)
			return act.Result{Reply: t.told()}, err
		},
	})
}

func (t track) told() lang.Phrase {
	const longest = 150
	if t.title == "" {
		return replies.Say("track.none")
	}
	var what lang.Phrase = lang.Text(act.Shorten(t.title, longest))
	if t.artist != "" {
		what = replies.Say("track.by").With("what", what).Text("artist", act.Shorten(t.artist, longest))
	}
	if t.album != "" {
		what = replies.Say("track.from").With("what", what).Text("album", act.Shorten(t.album, longest))
	}
	if t.isPaused {
		return replies.Say("track.paused").With("what", what)
	}
	return replies.Say("track.playing").With("what", what)
}
