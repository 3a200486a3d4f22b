package listen

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/audio"
)

// ownStop is the level at which Jarvis says "stop".
const ownStop = 0.25

// overReply hears "stop" in any word over a reply, and in the reply itself where it has that word.
type overReply struct{ pair }

func (overReply) Odds(context.Context, Size, []float32, []string, float64) (float64, error) {
	return 0, nil
}

func (overReply) Skim(_ context.Context, sound []float32) (string, float64, error) {
	if slices.Contains(sound, ownStop) {
		return "the third stop", 0, nil
	}
	return "walk north", 0, nil
}

func TestAStopIsTheUsersUnlessJarvisHasOnlyJustSaidIt(t *testing.T) {
	t.Parallel()
	const wordAt, before = time.Second, 2 * time.Second // in what is heard; and how much earlier the played sound begins
	for earlier, want := range map[time.Duration]string{50 * ms: "", 600 * ms: "", 1500 * ms: "stop", -time.Second: "stop"} {
		played := level(0, before+aWord.Duration())
		copy(played[audio.Count(before+wordAt-earlier):], level(ownStop, 300*ms))
		var got string
		reply := Reply{
			Played: func() audio.Clip { return audio.Clip{Rate: audio.SpeechRate, Samples: played} }, SaysStop: true,
			HoldsStop: func(text string) bool { return strings.Contains(text, "stop") }, Heard: func(text string) { got = text },
		}
		l := NewListener(nil, overReply{pair{room: &room{}}}, nil)
		if err := l.glanceOver(t.Context(), reply, 0, aWord.Samples); err != nil || got != want {
			t.Errorf("with its own word %v earlier, it heard %q, %v", earlier, got, err)
		}
	}
}
