package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/term"

	"jarvis/act"
	"jarvis/brain"
	"jarvis/brain/reflex"
	"jarvis/installer/fetch"
	"jarvis/internal/app"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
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
		case event.Approval:
			prompt.open(body)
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

// read takes the end of the input for a no.
func (p *terminalPrompt) read() {
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		p.answer(isYes(lines.Text()))
	}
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

type askCommand struct {
	Text  []string `arg:"" optional:"" help:"What to ask."`
	Audio string   `placeholder:"FILE" help:"A WAV recording to take the request from."`
	JSON  bool     `help:"Print the turn's events, one a line."`
	Quiet bool     `help:"Do not speak."`
	approvalFlag
}

func (c askCommand) Validate() error {
	if (len(c.Text) > 0) == (c.Audio != "") {
		return errors.New("give either a text or --audio FILE")
	}
	return nil
}

func (c askCommand) Run(ctx context.Context, h home.Home) error {
	request := brain.Request{Text: strings.Join(c.Text, " "), Quiet: c.Quiet, Approve: c.policy()}
	if c.Audio != "" {
		clip, err := audio.ReadWAV(c.Audio)
		if err != nil {
			return err
		}
		request.Audio = new(clip.Resample(audio.SpeechRate))
	}
	var actions []event.ToolResult
	outcome, err := runTurn(ctx, h, request, func(e event.Event) (err error) {
		if response, ok := e.Body.(event.Response); ok {
			actions = response.Actions
		}
		if c.JSON {
			return printJSON(e)
		}
		switch body := e.Body.(type) {
		case event.Heard:
			if c.Audio != "" {
				fmt.Fprintln(os.Stderr, "Heard:", body.Text)
			}
		case event.Response:
			_, err = fmt.Println(printable(body.Speak))
		case event.Error:
			fmt.Fprintln(os.Stderr, printable(body.Message))
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case outcome == event.Unheard:
		fmt.Fprintln(os.Stderr, "No speech was heard in", c.Audio)
	case outcome == event.Stopped:
		return errors.New("stopped")
	case outcome == event.Broken || allFailed(actions):
		return errReported
	}
	return nil
}

func allFailed(actions []event.ToolResult) bool {
	return len(actions) > 0 && !slices.ContainsFunc(actions, func(a event.ToolResult) bool { return a.Status == event.OK })
}

type doCommand struct {
	Tool   string `arg:"" help:"The tool's name."`
	Params string `arg:"" optional:"" name:"json" default:"{}" help:"Its parameters, as a JSON object."`
	approvalFlag
}

// doResult is what `jarvis do` prints.
type doResult struct {
	Status event.Status `json:"status"`
	Result string       `json:"result"`
}

func (c doCommand) Run(ctx context.Context, h home.Home) error {
	result := c.call(ctx, h)
	err := printJSON(result)
	if err != nil || result.Status == event.OK {
		return err
	}
	return errReported
}

func (c doCommand) call(ctx context.Context, h home.Home) doResult {
	result := doResult{Status: event.Failed, Result: "stopped"}
	var params json.RawMessage
	err := json.Unmarshal([]byte(c.Params), &params)
	if err != nil {
		err = fmt.Errorf("the parameters are not valid JSON: %w", err)
	} else {
		request := brain.Request{Call: &act.Call{Tool: c.Tool, Params: params}, Quiet: true, Approve: c.policy()}
		_, err = runTurn(ctx, h, request, func(e event.Event) error {
			switch body := e.Body.(type) {
			case event.ToolResult:
				result = doResult{Status: body.Status, Result: body.Result}
			case event.Error:
				result.Result = body.Message
			}
			return nil
		})
	}
	if err != nil && ctx.Err() == nil {
		return doResult{Status: event.Failed, Result: err.Error()}
	}
	return result
}

type undoCommand struct{}

func (undoCommand) Run(ctx context.Context, h home.Home) error {
	result := doCommand{Tool: "undo", Params: "{}"}.call(ctx, h)
	if result.Status != event.OK {
		return errors.New(printable(result.Result))
	}
	_, err := fmt.Println(printable(result.Result))
	return err
}
