package hotkey

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
)

// keyboard holds the chords that are grabbed. Another program's have no function.
type keyboard map[string]func(down bool)

func (k keyboard) grab(chord string, change func(down bool)) (func(), error) {
	if _, taken := k[chord]; taken {
		return nil, ErrTaken
	}
	k[chord] = change
	return func() { delete(k, chord) }, nil
}

func (k keyboard) tap(chord string) {
	if change := k[chord]; change != nil {
		change(true)
		change(false)
	}
}

func TestTheApprovalKeysLastUntilTheirOwnQuestionIsAnswered(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		board, chords, events := keyboard{}, config.Default().Keys, make(chan event.Event)
		var answers []string
		answer := func(id int64, yes bool) { answers = append(answers, fmt.Sprint(id, " ", yes)) }
		go Approvals{Settings: config.Default, Answer: answer}.follow(events, board.grab)
		after := func(turn int64, body event.Body, want ...string) {
			t.Helper()
			events <- event.Event{Turn: turn, Body: body}
			synctest.Wait()
			answers = nil
			board.tap(chords.Approve)
			board.tap(chords.Deny)
			if !slices.Equal(answers, want) {
				t.Errorf("after %T%+[1]v the keys gave %q", body, answers)
			}
		}
		after(1, event.Thinking{})
		after(1, event.Approval{ID: 7}, "7 true", "7 false")
		after(2, event.Done{}, "7 true", "7 false")
		after(3, event.Approval{ID: 8}, "8 true", "8 false")
		after(1, event.Answered{ID: 7}, "8 true", "8 false")
		after(1, event.Done{}, "8 true", "8 false")
		after(3, event.Answered{ID: 8})
		after(4, event.Approval{ID: 9}, "9 true", "9 false")
		close(events)
		synctest.Wait()
		if len(board) > 0 {
			t.Error("keys are still grabbed at the end")
		}
	})
}

type presses struct{ talks int }

func (p *presses) Key(down bool) {
	if down {
		p.talks++
	}
}

func (*presses) DictationKey(bool) {}
func (*presses) KeyLost()          {}

func keysOn(board keyboard) (*Keys, *presses, map[string]error) {
	troubles, p := map[string]error{}, &presses{}
	options := Options{Presses: p, Trouble: func(topic string, err error) { troubles[topic] = err }}
	return newKeys(options, true, board.grab), p, troubles
}

func TestAGoodChangeFreesTheOldKeyAndABadOneKeepsIt(t *testing.T) {
	t.Parallel()
	board, wanted := keyboard{"ctrl+alt+t": nil}, config.Default().Keys
	k, p, troubles := keysOn(board)
	k.Apply(wanted)
	wanted.Talk = "ctrl+alt+k"
	label := k.Apply(wanted).Talk
	if board["ctrl+alt+space"] != nil || troubles[talkTopic] != nil {
		t.Errorf("the old key is still held, or: %v", troubles[talkTopic])
	}
	for _, wanted.Talk = range []string{"ctrl+alt+t", "ctrl+nonsense"} {
		working := k.Apply(wanted)
		if working.Talk != label || !strings.Contains(fmt.Sprint(troubles[talkTopic]), "Use "+label+" instead") {
			t.Errorf("%s left %q working: %v", wanted.Talk, working.Talk, troubles[talkTopic])
		}
	}
	board.tap("ctrl+alt+k")
	if p.talks != 1 || k.Greeting() != "Hold "+label+" and speak." {
		t.Errorf("%d presses; %s", p.talks, k.Greeting())
	}
	k.Close()
	k.Apply(config.Default().Keys)
	if held := slices.Collect(maps.Keys(board)); len(held) != 1 {
		t.Errorf("%q are held after the end", held)
	}
}

func TestATakenKeyGivesWayToASpareAndThenToTheMenu(t *testing.T) {
	t.Parallel()
	board := keyboard{talkSpares[0]: nil}
	k, _, troubles := keysOn(board)
	k.Apply(config.Default().Keys)
	if board[talkSpares[1]] == nil || troubles[talkTopic] == nil || troubles[dictationTopic] != nil {
		t.Errorf("no spare was taken and told of: %v", troubles)
	}

	board[talkSpares[2]] = nil
	k, _, troubles = keysOn(board)
	working := k.Apply(config.Default().Keys)
	if working.Talk != "" || !strings.Contains(fmt.Sprint(troubles[talkTopic]), "Use the tray menu") {
		t.Errorf("%q works: %v", working.Talk, troubles[talkTopic])
	}
}
