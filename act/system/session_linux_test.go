package system

import (
	"strings"
	"testing"
)

func TestAllPlayersArePausedAndOneGetsAnyOtherAction(t *testing.T) {
	t.Parallel()
	busy := map[string][]string{"Playing": {"radio", "film"}, "Paused": {"book"}}
	quiet := map[string][]string{"Stopped": {"radio"}, "Paused": {"book"}}
	for _, c := range []struct {
		action  string
		players map[string][]string
		want    string
	}{
		{action: "pause", players: busy, want: "radio film"},
		{action: "next", players: busy, want: "radio"},
		{action: "play", players: quiet, want: "book"},
		{action: "pause", players: quiet, want: "book"},
		{action: "play"},
	} {
		if got := strings.Join(playersFor(c.action, c.players), " "); got != c.want {
			t.Errorf("%s among %v goes to %q, want %q", c.action, c.players, got, c.want)
		}
	}
}
