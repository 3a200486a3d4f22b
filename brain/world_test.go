package brain

import (
	"reflect"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
)

// world is all that surrounds step. It learns only from the inputs and the effects, and never looks into the state.
type world struct {
	*rapid.T
	state state
	now   time.Time
	input input // the one that is being applied

	unfinished map[int64]bool // the turns that owe a Done
	turns      []*job
	followUps  []*job
	recordings []*mic
	sounds     []*sound
	dialogues  map[*dialogue]bool // true once decided
	approval   question
	timers     []*timer
	lastTimer  int64
	idle       bool // what the views show
	quitting   bool
}

// job is a goroutine that step has started.
type job struct {
	id        int64
	calls     string // of an announcement
	cancelled bool
	question  bool // it follows one up
}

func (j *job) isTurn() bool         { return !j.cancelled && j.calls == "" }
func (j *job) isAnnouncement() bool { return !j.cancelled && j.calls != "" }
func (j *job) isLive() bool         { return !j.cancelled }

type mic struct {
	recording        *recording
	turn             int64
	answers          bool
	tapped, released bool
}

type sound struct {
	claim   *claim
	turn    int64
	granted bool
}

type question struct {
	id, turn int64
	at       time.Time
}

type timer struct {
	event.Timer
	due         bool // it has been sounded, and no announcement of it has begun since
	owed        bool // it has been sounded, and not been heard since
	begun, said bool
}

func newWorld(t *rapid.T) *world {
	start := time.Date(2027, 1, 4, 10, 0, 0, 0, time.UTC)
	return &world{T: t, now: start, idle: true, unfinished: map[int64]bool{}, dialogues: map[*dialogue]bool{}}
}

func (w *world) must(holds bool, promise string) {
	if !holds {
		w.Fatalf("after %#v: %s", w.input, promise)
	}
}

func find[T any](items []*T, fits func(*T) bool) *T {
	if i := slices.IndexFunc(items, fits); i >= 0 {
		return items[i]
	}
	return nil
}

func count[T any](items []*T, fits func(*T) bool) (n int) {
	for _, item := range items {
		if fits(item) {
			n++
		}
	}
	return n
}

func (w *world) apply(in input) {
	before := w.state.clone()
	next, effects := step(w.state, w.now, in)
	w.input = in
	w.must(reflect.DeepEqual(before, w.state), "step leaves the state that it is given alone")
	w.state = next
	for _, e := range effects {
		w.see(e)
	}
	w.checkNothingWaits()
}

func (w *world) see(e effect) {
	switch e := e.(type) {
	case receipt:
		if _, isRequest := w.input.(submitted); isRequest && e.err == nil {
			w.unfinished[e.id] = true
		}
	case publish:
		w.seeEvent(e.turn, e.body)
	case beginTurn:
		w.seeBegin(e)
	case beginFollowUp:
		w.must(find(w.turns, (*job).isLive) == nil, "a follow-up opens only when nothing runs")
		w.openMicrophone()
		w.followUps = append(w.followUps, &job{id: e.id, question: e.occasion.Question})
	case cancel:
		w.seeCancel(e.id)
	case hearAnswer:
		w.must(!w.dialogues[e.dialogue], "only an open approval is given a recording")
		w.must(!e.recording.dictation, "a dictation is no answer")
		w.record(&mic{recording: e.recording, turn: w.approval.turn, answers: true})
	case endAtPause:
		m := w.mic(e.recording)
		w.must(m != nil && !m.tapped, "a recording is tapped once")
		m.tapped = true
	case endRecording:
		m := w.mic(e.recording)
		w.must(m != nil && !m.released, "a recording is released once")
		m.released = true
	case decide:
		w.must(!w.dialogues[e.dialogue], "a turn gets one verdict")
		w.must(!e.yes || w.saysYes(), "only a yes approves")
		w.dialogues[e.dialogue] = true
	case grant:
		w.seeGrant(e.claim)
	case dismiss:
		w.seeDismissal(e.timers)
	}
}

func (w *world) saysYes() bool {
	answer, _ := w.input.(answered)
	return answer.yes
}

func (w *world) seeEvent(turn int64, body event.Body) {
	w.must(turn == 0 || w.unfinished[turn], "a turn's Done is its last event, and comes once")
	switch body := body.(type) {
	case event.Done:
		w.must(w.approval.turn != turn, "a turn's approval is answered before it ends")
		delete(w.unfinished, turn)
	case event.Approval:
		w.must(w.approval.id == 0, "one approval is open at a time")
		w.approval = question{id: body.ID, turn: turn, at: w.now}
	case event.Answered:
		w.seeAnswer(body)
	case event.Idle:
		w.must(!w.idle && find(w.turns, (*job).isLive) == nil, "idle is told once, when nothing runs")
		w.idle = true
	case event.Listening:
		w.idle = false
	case event.Speaking:
		running := find(w.turns, (*job).isTurn)
		w.must(running == nil || running.id == turn, "the views show the stage of the turn, not of an announcement")
	}
}

func (w *world) seeAnswer(body event.Answered) {
	w.must(w.approval.id != 0 && body.ID == w.approval.id, "an approval is answered once")
	late := w.now.Sub(w.approval.at) >= approvalTimeout
	switch in := w.input.(type) {
	case answered:
		w.must(late || (in.approval == body.ID && in.yes == body.Approved), "an answer counts for its own approval")
		w.must(w.now.Sub(w.approval.at) >= event.Moment, "an answer counts only once the question has been seen")
	case pressed:
		w.must(late || in.recording.dictation, "only the dictation key ends a question")
	case finished:
		w.must(late || in.turn == w.approval.turn, "a turn's end leaves another's approval open")
	case withdrawn:
		w.must(late || in.turn == w.approval.turn, "a withdrawal leaves another's approval open")
	case submitted:
		w.must(late || in.stops, "a request leaves an approval open")
	case stopped, halted, quit, erased:
	default:
		w.must(late, "nothing else closes an approval")
	}
	w.must(!body.Approved || (w.saysYes() && !late), "only a yes in time approves")
	w.approval = question{}
	w.recordings = slices.DeleteFunc(w.recordings, func(m *mic) bool { return m.answers })
}

func (w *world) seeBegin(e beginTurn) {
	w.must(!w.quitting, "nothing begins after quitting")
	w.must(find(w.followUps, (*job).isLive) == nil, "a follow-up has closed before anything begins")
	begun := &job{id: e.id, calls: e.request.Announce}
	if begun.isTurn() {
		w.must(find(w.turns, (*job).isTurn) == nil, "one turn runs at a time")
	} else {
		w.must(find(w.turns, (*job).isAnnouncement) == nil, "one announcement sounds at a time")
		w.must(len(w.recordings) == 0 && !w.speaking(), "an announcement waits for the microphone and the speaker")
		for _, t := range w.timersIn(begun) {
			t.due, t.begun = false, true
			t.owed = t.Kind == reminder
		}
	}
	if e.recording != nil {
		w.record(&mic{recording: e.recording, turn: e.id})
	}
	w.turns = append(w.turns, begun)
	w.unfinished[e.id], w.idle = true, false
}

func (w *world) timersIn(j *job) []*timer {
	return slices.DeleteFunc(slices.Clone(w.timers), func(t *timer) bool { return !strings.Contains(j.calls, t.Ringing) })
}

func (w *world) seeCancel(id int64) {
	j := find(slices.Concat(w.turns, w.followUps), func(j *job) bool { return j.id == id })
	w.must(j != nil, "only what has begun is cancelled")
	if _, rings := w.input.(timersRing); rings {
		w.must(j.calls != "" || slices.Contains(w.followUps, j), "a timer cancels no turn")
	}
	j.cancelled = true
	if in, _ := w.input.(withdrawn); in.turn != id || j.calls != "" { // a withdrawn turn lets go in its own time
		w.release(id)
	}
}

func (w *world) release(turn int64) {
	w.recordings = slices.DeleteFunc(w.recordings, func(m *mic) bool { return m.turn == turn })
	w.sounds = slices.DeleteFunc(w.sounds, func(s *sound) bool { return s.turn == turn })
}

func (w *world) mic(r *recording) *mic {
	return find(w.recordings, func(m *mic) bool { return m.recording == r })
}

func (w *world) openMicrophone() {
	open := count(w.recordings, func(m *mic) bool { return !m.released }) + count(w.followUps, (*job).isLive)
	w.must(open == 0, "one microphone is open at a time")
	w.must(find(w.turns, (*job).isAnnouncement) == nil, "nothing rings into the microphone")
}

func (w *world) record(m *mic) {
	w.openMicrophone()
	w.recordings = []*mic{m}
}

func (w *world) speaking() bool {
	return find(w.sounds, func(s *sound) bool { return s.granted }) != nil
}

func (w *world) seeGrant(c *claim) {
	s := find(w.sounds, func(s *sound) bool { return s.claim == c })
	w.must(s != nil && !s.granted, "a claim is granted once")
	sounding := find(w.turns, (*job).isAnnouncement)
	w.must(sounding == nil || sounding.id == s.turn, "no turn speaks over an announcement")
	s.granted = true
}

func (w *world) seeDismissal(ids []int64) {
	for _, id := range ids {
		t := find(w.timers, func(t *timer) bool { return t.ID == id })
		w.must(t != nil, "a timer is dismissed once")
		w.must(t.begun || !t.due, "what waits for its first announcement is not dismissed")
		switch in := w.input.(type) {
		case pressed:
			w.must(in.how != byName, "the name dismisses nothing")
			w.must(t.said || (t.begun && t.Kind != reminder), "the key dismisses only what has been heard")
		case submitted:
			w.must(in.stops, "a request dismisses nothing")
		case understood:
			w.must(in.command.Intent == reflex.Cancel, "a command dismisses nothing")
		case stopped:
		default:
			w.must(false, "nothing else dismisses")
		}
		w.timers = without(w.timers, t)
	}
}

func (w *world) checkNothingWaits() {
	sounding := find(w.turns, (*job).isAnnouncement) != nil
	awaitsAnswer := find(w.followUps, func(j *job) bool { return j.isLive() && j.question }) != nil
	if !sounding && !awaitsAnswer && len(w.recordings) == 0 && !w.speaking() && !w.quitting {
		w.must(find(w.timers, func(t *timer) bool { return t.due }) == nil, "a due timer waits for no turn's work")
	}
	if !sounding {
		w.must(find(w.sounds, func(s *sound) bool { return !s.granted }) == nil, "a free speaker is given out")
	}
	if w.approval.id != 0 {
		w.must(w.state.deadline().Equal(w.approval.at.Add(approvalTimeout)), "an open approval has its time-out")
	}
}
