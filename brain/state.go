package brain

import (
	"slices"
	"time"
)

// tapTime parts a tap from a hold.
const tapTime = 350 * time.Millisecond

// microphone is what the running turn's recording waits for.
type microphone int

const (
	closed microphone = iota // no recording, or one that is ending
	held                     // the key's release
	tapped                   // a pause, or a second press
)

// state is all that the brain knows between inputs.
type state struct {
	turn    int64 // the running turn; 0 when idle
	mic     microphone
	pressed time.Time
	lost    bool    // the key of a recording that a pause will end may still be down
	asking  bool    // the running turn waits for an approval
	queue   []int64 // typed requests that wait their turn
}

type inputKind int

const (
	keyDown   inputKind = iota
	keyUp               // at is when
	keyLost             // its release may never come
	talk                // the menu's or the command's tap
	stop                // everything ends
	submitted           // a typed request arrives
	withdrawn           // its sender has gone
	recorded            // a recording has ended
	asked               // an approval opens
	answered            // and closes
	finished
)

// input is something that the state reacts to. For keyDown and talk, turn is a fresh id in case a turn begins.
type input struct {
	kind inputKind
	turn int64
	at   time.Time
}

type effectKind int

const (
	beginListening effectKind = iota
	beginRequest
	hearAnswer
	endAtPause
	endRecording
	cancel
	becomeIdle
)

type effect struct {
	kind effectKind
	turn int64
}

// step is the whole state machine.
func step(s state, in input) (state, []effect) {
	switch in.kind {
	case keyDown, talk:
		return press(s, in)
	case keyUp:
		if s.mic == held && in.at.Sub(s.pressed) < tapTime {
			s.mic = tapped
			return s, []effect{{endAtPause, s.turn}}
		} else if s.mic == held || (s.mic == tapped && s.lost) {
			s.mic = closed
			return s, []effect{{endRecording, s.turn}}
		}
	case keyLost:
		if s.mic == held {
			s.mic, s.lost = tapped, true
			return s, []effect{{endAtPause, s.turn}}
		}
	case stop:
		if s.turn != 0 {
			return state{}, append(cancelAll(s), effect{kind: becomeIdle})
		}
	case submitted:
		if s.queue = append(slices.Clip(s.queue), in.turn); s.turn == 0 {
			return next(s)
		}
	case withdrawn:
		s.queue = slices.DeleteFunc(slices.Clone(s.queue), func(turn int64) bool { return turn == in.turn })
		return s, []effect{{cancel, in.turn}}
	case recorded, asked, answered:
		if in.turn == s.turn {
			s.mic, s.asking = closed, in.kind == asked || (s.asking && in.kind == recorded)
		}
	case finished:
		if in.turn == s.turn {
			return next(s)
		}
	}
	return s, nil
}

// press ends a recording, or answers an approval, or else interrupts whatever is going on and listens.
func press(s state, in input) (state, []effect) {
	var effects []effect
	switch {
	case s.mic != closed:
		s.mic = closed
		return s, []effect{{endRecording, s.turn}}
	case s.asking:
		effects = []effect{{hearAnswer, s.turn}}
	default:
		s, effects = state{turn: in.turn}, append(cancelAll(s), effect{beginListening, in.turn})
	}
	if s.mic, s.pressed, s.lost = held, in.at, false; in.kind == talk {
		s.mic, effects = tapped, append(effects, effect{endAtPause, s.turn})
	}
	return s, effects
}

func next(s state) (state, []effect) {
	if len(s.queue) == 0 {
		return state{}, []effect{{kind: becomeIdle}}
	}
	return state{turn: s.queue[0], queue: s.queue[1:]}, []effect{{beginRequest, s.queue[0]}}
}

func cancelAll(s state) []effect {
	var effects []effect
	for _, turn := range append([]int64{s.turn}, s.queue...) {
		if turn != 0 {
			effects = append(effects, effect{cancel, turn})
		}
	}
	return effects
}
