package brain

import (
	"jarvis/brain/reflex"
	"jarvis/internal/base/event"
)

// input is something that has happened. Its method, in one of the step files, is what the machine makes of it.
type input interface{ applyTo(m *machine) }

// What the user does.
type (
	// pressed is a key going down, a tap in the menu, or the name.
	pressed struct {
		how       gesture
		recording *recording
	}
	released struct{}
	// keyLost says that the key's release may never come.
	keyLost   struct{}
	submitted struct {
		request Request
		stops   bool // it is an order to stop, which must not wait behind the turn that it is meant to end
		// It answers the question, if one is open.
		answers, yes bool
	}
	withdrawn struct{ turn int64 }
	answered  struct {
		approval int64
		yes      bool
	}
	// stopped ends the turns and dismisses what rings; halted only ends the turns; quit also lets none begin again.
	stopped struct{}
	halted  struct{}
	quit    struct{}
	// switched turns voice control on or off.
	switched struct{ handsFree bool }
	// erased ends the turns, and erases all that is kept of any.
	erased struct{}
)

// What a turn or an announcement tells of itself.
type (
	reported struct {
		turn int64
		body event.Body
	}
	recorded struct{ recording *recording }
	// dictated says that the user has told a dictation to stop.
	dictated   struct{ recording *recording }
	understood struct {
		turn    int64
		command reflex.Command
	}
	asked struct {
		turn     int64
		question event.Approval // without its ID
		dialogue *dialogue
	}
	claimed struct {
		turn  int64
		claim *claim
	}
	yielded struct{ claim *claim }
	replied struct {
		turn  int64
		reply worded
	}
	forgot     struct{ turn int64 } // which is 0 for a button
	heldSecret struct{ turn int64 }
	finished   struct {
		turn      int64
		done      event.Done
		occasion  *Occasion  // for a follow-up, if there is one
		dictation *recording // to be begun now
	}
)

// What the wait for a further sentence tells of itself.
type (
	followUpReady struct{ id int64 }
	followUpEnded struct {
		id      int64
		request *Request // if something was said to Jarvis
	}
)

// What the clock tells.
type (
	timersRing struct {
		timers []event.Timer // those that ring now
		sound  bool          // it is time for them to be heard
	}
	timePassed struct{}
)
