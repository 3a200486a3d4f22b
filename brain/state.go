package brain

import (
	"slices"
	"time"

	"jarvis/brain/reflex"
)

// state is all that the brain knows between inputs. Its pointers are handles, which step passes on and never follows.
//
// Two things can run at once: a turn, and an announcement beside it. They take turns at the speaker.
type state struct {
	lastID    int64 // turns, approvals and follow-ups are numbered in one series
	quitting  bool
	shown     bool // the views show something other than idle
	handsFree bool // a follow-up is due whenever nothing runs

	turn  int64     // the running turn, or 0
	queue []waiting // the requests behind it
	// The last turn whose reply is whole, so that it has only to be said, and the last whose saying was cut short.
	concluded, cutShort int64
	ending              []int64 // turns and announcements that were cut off, and have not finished yet

	mic      microphone
	approval openApproval
	speakers []*claim // the running turn's sounds that have the speaker
	claims   []*claim // and those that wait for an announcement to end

	timers        []ringingTimer
	announcement  announcement
	announcements []waiting // those that are about no timer

	followUp followUp
	recent   recent

	erased       int64     // the turns up to this one have been erased, and tell nothing more
	unrepeatable int64     // and the replies of those up to this one are not kept
	pressedAt    time.Time // when a button last made a request
}

// waiting is a request whose turn has not come.
type waiting struct {
	id      int64
	request Request
}

// answerTime is how long a question stays open, and a command can be gone on from.
const answerTime = time.Minute

// recent is what a turn knows of those before it.
type recent struct {
	reply    worded
	question reflex.Command // the last command: its Answer completes it if something was asked, and its Follow goes on from it
	askedAt  time.Time
}

func (s state) clone() state {
	s.queue = slices.Clone(s.queue)
	s.ending = slices.Clone(s.ending)
	s.speakers = slices.Clone(s.speakers)
	s.claims = slices.Clone(s.claims)
	s.timers = slices.Clone(s.timers)
	s.announcements = slices.Clone(s.announcements)
	return s
}

// running reports whether a turn or an announcement is under way.
func (s state) running() bool { return s.turn != 0 || s.announcement.id != 0 }

// over reports whether the brain has quit, and owes nothing more.
func (s state) over() bool { return s.quitting && !s.running() && len(s.ending) == 0 }

// deadline is when step must be called even if nothing happens. It is zero if there is no such time.
func (s state) deadline() time.Time { return s.approval.until }
