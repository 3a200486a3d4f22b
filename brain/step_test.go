package brain

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"seed": "1", "checks": "300", "steps": "60", "nofailfile": "true"} {
		flag.Set("rapid."+name, value) // the command line, which is read later, overrides these
	}
	os.Exit(m.Run())
}

func TestNothingIsLostOrAnsweredTwice(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		t.Repeat(map[string]func(*rapid.T){
			"press": w.press, "release": w.letGo, "submit": w.submit, "withdraw": w.withdraw, "stop": w.stop, "answer": w.answer,
			"record": w.endRecording, "understand": w.understand, "ask": w.ask, "speak": w.speak, "fall silent": w.fallSilent,
			"report": w.report, "finish": w.finishAny, "follow up": w.followUp, "ring": w.ring, "snooze": w.snooze, "wait": w.wait,
			"erase": w.erase,
		})
		if rapid.Bool().Draw(t, "quits") {
			w.quitting = true
			w.forgive()
			w.apply(quit{})
		}
		w.comeToRest()
	})
}

// pick skips the action if there is nothing to pick from.
func pick[T any](t *rapid.T, items ...T) T {
	if len(items) == 0 {
		t.Skip("there is none")
	}
	return items[rapid.IntRange(0, len(items)-1).Draw(t, "choice")]
}

// anyID is that of a turn, an approval or a follow-up, old or new, or of nothing.
func (w *world) anyID(t *rapid.T) int64 { return rapid.Int64Range(0, w.state.lastID+1).Draw(t, "id") }

func (w *world) press(t *rapid.T) {
	w.apply(pressed{how: pick(t, byKey, byTap, byName), recording: &recording{dictation: pick(t, false, false, true)}})
}

func (w *world) letGo(t *rapid.T) { w.apply(pick[input](t, released{}, keyLost{})) }

func (w *world) submit(t *rapid.T) {
	w.apply(pick(t,
		submitted{request: Request{Text: "hello"}},
		submitted{request: Request{Text: "yes", Typed: true}, answers: true, yes: true},
		submitted{request: Request{Announce: "You missed one."}},
		submitted{request: Request{Text: "stop"}, stops: true},
	))
}

func (w *world) withdraw(t *rapid.T) { w.apply(withdrawn{turn: w.anyID(t)}) }

func (w *world) stop(t *rapid.T) {
	in := pick[input](t, stopped{}, halted{})
	if in == (halted{}) {
		w.forgive()
	}
	w.apply(in)
}

func (w *world) erase(*rapid.T) { w.apply(erased{}) }

// forgive leaves the timers to the clock's next round.
func (w *world) forgive() {
	for _, t := range w.timers {
		t.due, t.owed = false, false
	}
}

func (w *world) answer(t *rapid.T) {
	w.apply(answered{approval: pick(t, w.approval.id, w.anyID(t)), yes: rapid.Bool().Draw(t, "yes")})
}

func (w *world) endRecording(t *rapid.T) {
	m := pick(t, w.recordings...)
	w.recordings = without(w.recordings, m)
	w.apply(recorded{recording: m.recording})
}

// worker is a turn that is no announcement. One that has been cut off goes on for a while.
func (w *world) worker(t *rapid.T) *job {
	return pick(t, slices.DeleteFunc(slices.Clone(w.turns), func(j *job) bool { return j.calls != "" })...)
}

func (w *world) understand(t *rapid.T) {
	w.apply(understood{turn: w.worker(t).id, command: reflex.Command{Intent: pick(t, reflex.Cancel, reflex.Repeat)}})
}

func (w *world) ask(t *rapid.T) {
	in := asked{turn: w.worker(t).id, dialogue: &dialogue{}}
	w.dialogues[in.dialogue] = false
	w.apply(in)
}

func (w *world) speak(t *rapid.T) {
	j := pick(t, w.turns...)
	if j.cancelled {
		t.Skip("a turn that was cut off is silent")
	}
	s := &sound{claim: &claim{}, turn: j.id}
	w.sounds = append(w.sounds, s)
	w.apply(claimed{turn: j.id, claim: s.claim})
}

func (w *world) fallSilent(t *rapid.T) {
	s := pick(t, w.sounds...)
	w.sounds = without(w.sounds, s)
	w.apply(yielded{claim: s.claim})
}

func (w *world) report(t *rapid.T) {
	w.apply(reported{turn: w.anyID(t) + 1, body: pick[event.Body](t, event.Speaking{}, event.ToolResult{}, event.Response{})})
}

func (w *world) finishAny(t *rapid.T) {
	w.finish(pick(t, w.turns...), pick(t, nil, &Occasion{}, &Occasion{Question: true}))
}

func (w *world) finish(j *job, occasion *Occasion) {
	in := finished{turn: j.id, done: event.Done{Outcome: event.Stopped}}
	if !j.cancelled {
		in.done.Outcome, in.occasion = event.Completed, occasion
		for _, t := range w.timersIn(j) {
			t.said, t.owed = true, t.due
		}
	}
	w.turns = without(w.turns, j)
	w.release(j.id)
	w.apply(in)
}

func (w *world) followUp(t *rapid.T) {
	j := pick(t, w.followUps...)
	if rapid.Bool().Draw(t, "ready") {
		w.apply(followUpReady{id: j.id})
		return
	}
	w.followUps = without(w.followUps, j)
	request := pick(t, nil, &Request{Text: "and then"})
	w.apply(followUpEnded{id: j.id, request: request})
	if request != nil && j.isLive() {
		w.must(find(w.turns, (*job).isTurn) != nil, "what is said to Jarvis begins a turn")
	}
}

func (w *world) ring(t *rapid.T) {
	if rapid.Bool().Draw(t, "another") {
		w.lastTimer++
		due := event.Timer{ID: w.lastTimer, Kind: pick(t, alarm, reminder), Ringing: fmt.Sprintf("Number %d.", w.lastTimer)}
		w.timers = append(w.timers, &timer{Timer: due})
	}
	w.showTimers(rapid.Bool().Draw(t, "sounds"))
}

func (w *world) snooze(t *rapid.T) {
	w.timers = without(w.timers, pick(t, w.timers...))
	w.showTimers(false)
}

func (w *world) showTimers(sounds bool) {
	in := timersRing{sound: sounds}
	for _, t := range w.timers {
		t.due, t.owed = t.due || sounds, t.owed || sounds
		in.timers = append(in.timers, t.Timer)
	}
	w.apply(in)
}

// wait sometimes leaves the deadline unnoticed, as when an answer arrives at the same moment.
func (w *world) wait(t *rapid.T) {
	w.now = w.now.Add(pick(t, tapTime/2, time.Second, approvalTimeout/2, approvalTimeout))
	if rapid.Bool().Draw(t, "noticed") {
		w.apply(timePassed{})
		w.must(w.approval.id == 0 || w.now.Sub(w.approval.at) < approvalTimeout, "silence is a no")
	}
}

// comeToRest lets all work finish, after which nothing may be owed.
func (w *world) comeToRest() {
	for len(w.turns)+len(w.followUps) > 0 {
		if len(w.turns) > 0 {
			w.finish(w.turns[0], nil)
			continue
		}
		j := w.followUps[0]
		w.followUps = w.followUps[1:]
		w.apply(followUpEnded{id: j.id})
	}
	w.must(len(w.unfinished) == 0, "each turn ends")
	w.must(w.approval.id == 0, "each approval is answered")
	for _, decided := range w.dialogues {
		w.must(decided, "no turn is left waiting for its verdict")
	}
	w.must(find(w.timers, func(t *timer) bool { return t.owed && !t.said && (t.Kind == reminder || !t.begun) }) == nil,
		"each ring is heard or dismissed")
	w.must(w.idle, "the views end idle")
	w.must(w.state.over() == w.quitting, "the brain ends when it has quit")
}
