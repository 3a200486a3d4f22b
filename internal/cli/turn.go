package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/term"

	"jarvis/brain"
	"jarvis/brain/reflex"
	"jarvis/installer/fetch"
	"jarvis/internal/app"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
	"jarvis/internal/base/trouble"
	"jarvis/internal/control"
)

type approvalFlag struct {
	Yes bool `help:"Answer approvals with yes. This never lifts a refusal."`
}

func (f approvalFlag) policy() brain.Policy {
	switch {
	case f.Yes:
		return brain.AlwaysYes
	case term.IsTerminal(int(os.Stdin.Fd())):
		return brain.AskUser
	}
	return brain.AlwaysNo
}

// runTurn shows each event of one turn, and puts its approvals to the terminal.
func runTurn(ctx context.Context, h home.Home, request brain.Request, show func(event.Event) error) (event.Outcome, error) {
	client, release, err := app.Connect(ctx, h)
	if err != nil {
		return "", err
	}
	defer release()
	defer context.AfterFunc(ctx, func() { client.Close() })()
	if err := client.Send(control.Command{Verb: control.Submit, Request: request}); err != nil {
		return "", err
	}
	bars, prompt := fetch.Bars(), terminalPrompt{client: client}
	for {
		reply, err := client.Next()
		if err != nil {
			return "", err
		}
		switch body := reply.Event.Body.(type) {
		case event.Progress:
			bars(body.Task, body.Done, body.Total)
			continue
		case event.Notice:
			fmt.Fprintln(os.Stderr, printable(body.Text))
		case event.Error:
			defer trouble.Advise(body.Remedy) // after the message itself
		case event.Approval:
			prompt.open(body)
		case event.TooSoon:
			prompt.again()
		case event.Done:
			return body.Outcome, show(*reply.Event)
		}
		if err := show(*reply.Event); err != nil {
			return "", err
		}
	}
}

// terminalPrompt answers the newest approval with each line typed. Another view may answer first.
type terminalPrompt struct {
	client  *control.Client
	reading sync.Once
	mu      sync.Mutex
	id      int64
}

func (p *terminalPrompt) open(a event.Approval) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.id = a.ID
	fmt.Fprint(os.Stderr, printable(strings.TrimLeft(a.Detail+"\n"+a.Summary, "\n")), " [y/N] ")
	p.reading.Do(func() { go p.read() })
}

// again asks once more, since what was typed ahead is no answer.
func (p *terminalPrompt) again() {
	fmt.Fprint(os.Stderr, "\nThat came before the question could be read. [y/N] ")
}

// read takes the end of the input for a no.
func (p *terminalPrompt) read() {
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		p.answer(isYes(lines.Text()))
	}
	time.Sleep(event.Moment)
	p.answer(false)
}

func (p *terminalPrompt) answer(yes bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// If the connection has gone, so has the question.
	_ = p.client.Send(control.Command{Verb: control.Answer, Approval: p.id, Yes: yes})
}

func isYes(line string) bool {
	yes, _ := reflex.YesOrNo(line)
	return yes || strings.EqualFold(strings.TrimSpace(line), "y")
}

// printable keeps outside text from steering the terminal, which could hide a part of what is being approved.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if (unicode.IsControl(r) && r != '\n' && r != '\t') || unicode.Is(unicode.Bidi_Control, r) {
			return '�'
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}
