// Package trouble tells the user of faults that belong to no turn.
package trouble

import (
	"fmt"
	"log/slog"
	"os"
	"sync"

	"gopkg.in/natefinch/lumberjack.v2"

	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

// Board holds the faults that last, and publishes each change of them.
type Board struct {
	Bus *event.Bus

	mu       sync.Mutex
	messages map[string]event.Trouble // by topic
}

// Set raises a lasting fault or, with no error, clears it.
func (b *Board) Set(topic string, err error) {
	now := event.Trouble{Topic: topic, Message: worded(err)}
	if brief := lang.Briefly(err); brief != now.Message {
		now.Brief = brief
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.messages[topic].Message == now.Message {
		return
	}
	if b.messages == nil {
		b.messages = map[string]event.Trouble{}
	}
	b.messages[topic] = now
	Terminal(topic, err)
	b.Bus.Publish(0, now)
}

// Repeat publishes the faults that last again, for those who have begun to follow since.
func (b *Board) Repeat() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, trouble := range b.messages {
		if trouble.Message != "" {
			b.Bus.Publish(0, trouble)
		}
	}
}

// Of returns Set for one topic.
func (b *Board) Of(topic string) func(err error) {
	return func(err error) { b.Set(topic, err) }
}

// Report tells of a fault that passes, if there is one.
func (b *Board) Report(err error) {
	if err != nil {
		b.Bus.Publish(0, event.Error{Message: worded(err), Remedy: lang.Remedy(err)})
	}
}

// Terminal takes the place of Set in a command that has no board. It prints a fault, if there is one.
func Terminal(_ string, err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, worded(err))
		Advise(lang.Remedy(err))
	}
}

// Advise prints the command that mends a fault, if there is one.
func Advise(remedy string) {
	if remedy != "" {
		fmt.Fprintln(os.Stderr, "In a terminal:", remedy)
	}
}

// LogTo sends the program's log to a file, which is rotated at a megabyte, until end.
func LogTo(path string) (end func()) {
	file := &lumberjack.Logger{Filename: path, MaxSize: 1, MaxBackups: 2}
	slog.SetDefault(slog.New(slog.NewTextHandler(file, nil)))
	return func() { file.Close() }
}

func worded(err error) string { return lang.Sentence(lang.Explain(err)).In(lang.English) }
