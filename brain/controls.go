package brain

import (
	"context"

	"jarvis/act"
	"jarvis/internal/base/heard"
)

// Key reports a press or a release of the talk key.
func (b *Brain) Key(down bool) { b.key(down, &recording{}) }

// DictationKey reports a press or a release of the dictation key.
func (b *Brain) DictationKey(down bool) { b.key(down, &recording{dictation: true}) }

func (b *Brain) key(down bool, r *recording) {
	if down {
		b.press(byKey, r)
	} else {
		b.send(released{})
	}
}

// KeyLost reports that the release of a key may never come, so a pause must end the recording too.
func (b *Brain) KeyLost() { b.send(keyLost{}) }

// Talk does what a tap of the talk key does.
func (b *Brain) Talk() { b.press(byTap, &recording{}) }

// Dictate does what a tap of the dictation key does.
func (b *Brain) Dictate() { b.press(byTap, &recording{dictation: true}) }

// Named begins a turn for which the name has been heard. It silences what rings, and dismisses nothing.
func (b *Brain) Named(hear heard.Hearing) { b.press(byName, &recording{hear: hear}) }

func (b *Brain) press(how gesture, r *recording) {
	r.tapped, r.released = make(chan struct{}), make(chan struct{})
	b.send(pressed{how: how, recording: r})
	if how != byName {
		b.Hushed()
	}
}

// Stop ends the running turn, drops those that wait, and dismisses what has rung.
func (b *Brain) Stop() { b.StopAndTell() }

// StopAndTell is Stop, and returns what the user has been told of the requests that it has dropped, if there were any.
func (b *Brain) StopAndTell() string {
	defer b.Hushed()
	return b.send(stopped{}).told
}

// Erase ends the turns, and erases all that is kept of them and of the earlier ones.
func (b *Brain) Erase() error { return b.send(erased{}).err }

// Button calls a tool for a button. A double click makes one call.
func (b *Brain) Button(tool string) error {
	_, err := b.Submit(Request{Call: &act.Call{Tool: tool}, byButton: true})
	return err
}

// Removing returns what a button does that deletes a row by its id.
func (b *Brain) Removing(removal func(ctx context.Context, id int64) (act.Plan, error)) func(ctx context.Context, id int64) error {
	return func(ctx context.Context, id int64) error {
		plan, err := removal(ctx, id)
		if err != nil {
			return err
		}
		return b.Perform(ctx, plan)
	}
}

// Perform carries out what the user has entered in a form, at once and beside any turn. It can be undone as any change can.
func (b *Brain) Perform(ctx context.Context, plan act.Plan) error {
	result, err := b.Gate.Perform(ctx, plan)
	if result.Forgot != nil {
		b.send(forgot{})
	}
	return err
}

// Halt ends the turns only.
func (b *Brain) Halt() { b.send(halted{}) }

// Withdraw ends one turn.
func (b *Brain) Withdraw(turn int64) { b.send(withdrawn{turn: turn}) }

// Answer answers an approval. The first answer wins, once it has been shown for an event.Moment.
func (b *Brain) Answer(id int64, yes bool) { b.send(answered{approval: id, yes: yes}) }
