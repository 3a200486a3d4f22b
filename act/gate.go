package act

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/agnivade/levenshtein"

	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

// perSecond is the most actions that start in any one second.
const perSecond = 5

// Call names a tool and its parameters.
type Call struct {
	Tool   string          `json:"tool"`
	Params json.RawMessage `json:"params,omitempty"`
	Pick   int64           `json:"-"` // the user's answer to the Choices of the same call
	// Clause is the user's words for it, if they may mean something else once the calls before it have changed the window.
	Clause string `json:"-"`
}

func (c Call) String() string { return fmt.Sprintf("{%s %s}", c.Tool, c.Params) }

// Caller is who asks for the actions of one turn.
type Caller struct {
	Words   string // what the user said
	Model   bool   // the calls are the model's, not the user's own words
	Tainted bool   // outside text is in the model's context
	Unnamed bool   // the words were overheard after a reply, so they may not have been meant for Jarvis
	// HandsFree says that they were heard with voice control on, with no key and no name.
	HandsFree bool
	// Dictates says that a text in the call is words as they were spoken, which are to be written as people write.
	Dictates bool
	// Follows and Continues say that the same request has a call before the running one, and after it.
	Follows, Continues bool
	// Since is when the request was made, if it may have waited. What has happened since cannot have been meant by it.
	Since time.Time
	// Ask puts a question to the user. Without it, the answer is no.
	Ask func(ctx context.Context, question Question) bool

	granted map[string]Risk // by the key of a Scope
	seen    *uint64
	paged   bool  // the running call has cut its text, and a further page follows
	pick    int64 // of the running call
	late    bool  // something has been done between the request and the running call
}

// Picked is the Pick of the running call, or 0.
func (c *Caller) Picked() int64 { return c.pick }

// Saw notes that the caller has looked at the screen, with this window in front.
func (c *Caller) Saw(window uint64) { c.seen = &window }

// CheckSeen accepts coordinates from the model only after it has looked in this turn, and while that window is in front.
func (c *Caller) CheckSeen(front uint64) error {
	if c.Model && (c.seen == nil || *c.seen != front) {
		return Deny(replies.Say("look_first"))
	}
	return nil
}

// Outcome is how a call ended. It always has a Reply, and Say is that in English.
type Outcome struct {
	Tool   string
	Status event.Status
	Result
	Declined bool // the user said no
	Secret   bool // it was refused for a password
	Misread  bool // the words were no command after all

	unclear *unclear
}

// Gate holds the tools, and runs them one at a time.
type Gate struct {
	Journal Journal
	// Halted says why no action above low risk may start just now, if there is a reason. It may be nil.
	Halted func() error
	// Lacks says why a tool cannot work on this machine, if it cannot. It may be nil.
	Lacks func(tool string) error
	// Extra gives the tools that come and go, those of MCP servers. It may be nil.
	Extra func(ctx context.Context) []Tool
	// Undoable is told what undo would take back, or nil, whenever that may have changed. It may be nil.
	Undoable func(change lang.Phrase)

	tools  []Tool
	acted  atomic.Pointer[time.Time] // when the last action began that was more than a reading
	busy   chan struct{}
	starts [perSecond]time.Time // of the latest actions, oldest first
}

// NewGate returns a gate in front of the tools.
func NewGate(tools ...Tool) *Gate { return &Gate{tools: tools, busy: make(chan struct{}, 1)} }

// Tools lists the tools.
func (g *Gate) Tools(ctx context.Context) []Tool {
	tools := slices.Clone(g.tools)
	if g.Extra != nil {
		for _, tool := range g.Extra(ctx) {
			if !slices.ContainsFunc(tools, func(other Tool) bool { return other.is(tool.Name) }) {
				tools = append(tools, tool)
			}
		}
	}
	return tools
}

func (t Tool) is(name string) bool { return t.Name == name || slices.Contains(t.Aliases, name) }

// find looks a tool up by its name or an alias. A built-in one never waits for the extra ones.
func (g *Gate) find(ctx context.Context, name string) (Tool, error) {
	named := func(tool Tool) bool { return tool.is(name) }
	tools := g.tools
	if !slices.ContainsFunc(tools, named) {
		tools = g.Tools(ctx)
	}
	if i := slices.IndexFunc(tools, named); i >= 0 {
		return tools[i], nil
	}
	quoted := fmt.Sprintf("%.64q", name)
	for _, tool := range tools {
		if len(name) < 64 && levenshtein.ComputeDistance(tool.Name, name) <= 2 {
			return Tool{}, replies.Ask("near_tool").Text("name", quoted).Text("near", tool.Name).Err()
		}
	}
	return Tool{}, replies.Say("no_tool").Text("name", quoted).Err()
}

// Do checks a call, asks the user if its risk calls for that, and runs it.
func (g *Gate) Do(ctx context.Context, caller *Caller, call Call) Outcome {
	tool, err := g.find(ctx, call.Tool)
	var result Result
	if err == nil && g.Lacks != nil {
		err = g.Lacks(tool.Name)
	}
	if err == nil {
		result, err = g.dispatch(ctx, caller, tool, call)
	}
	outcome := Outcome{Tool: cmp.Or(tool.Name, call.Tool), Status: event.OK, Result: result}
	var refusal *Refusal
	switch {
	case err == nil:
		outcome.Result = result.worded()
		outcome.Outside = result.Outside || tool.Traits.Outside
		return outcome
	case errors.As(err, &refusal):
		outcome.Status, outcome.Declined, outcome.Secret = event.Denied, refusal.declined, refusal.secret
	case ctx.Err() != nil:
		outcome.Status, err = event.Failed, replies.Say("stopped").Err()
	default:
		outcome.Status = event.Failed
	}
	outcome.Outside = outcome.Outside || errors.As(err, new(quoting))
	outcome.unclear, _ = errors.AsType[*unclear](err)
	outcome.Misread = errors.As(err, new(misread))
	outcome.Text, outcome.Reply = strings.TrimSpace(err.Error()), apology(err)
	outcome.Say = outcome.Reply.In(lang.English)
	return outcome
}

func (g *Gate) dispatch(ctx context.Context, caller *Caller, tool Tool, call Call) (result Result, err error) {
	// Holding this through the question also means that no tool can press a key while an approval is pending.
	select {
	case g.busy <- struct{}{}:
		defer func() { <-g.busy }()
	case <-ctx.Done():
		return Result{}, ctx.Err()
	}
	defer func() {
		if fault := recover(); fault != nil {
			slog.Error("a tool crashed", "tool", tool.Name, "fault", fault, "stack", string(debug.Stack()))
			err = replies.Say("crashed").Text("tool", tool.Name).Text("fault", fmt.Sprint(fault)).Err()
		}
	}()

	params := json.RawMessage(bytes.TrimSpace(call.Params))
	if len(params) == 0 || string(params) == "null" {
		params = json.RawMessage("{}")
	}
	caller.paged, caller.pick, caller.late = false, call.Pick, g.actedAfter(caller.Since)
	plan, err := tool.plan(ctx, caller, params)
	if err != nil {
		return Result{}, err
	}
	if err := approve(ctx, caller, tool, plan, params); err != nil {
		return Result{}, err
	}
	if err := g.pace(ctx); err != nil {
		return Result{}, err
	}
	if g.Halted != nil && max(tool.Risk, plan.Risk) > Low {
		if err := g.Halted(); err != nil {
			return Result{}, err
		}
	}
	if tool.Reads(params) {
		result, err = g.journalled(ctx, plan)
	} else {
		result, err = g.Perform(ctx, plan)
	}
	result.More = result.More || caller.paged
	return result, err
}

// pace waits until another action may start.
func (g *Gate) pace(ctx context.Context) error {
	if err := Sleep(ctx, time.Until(g.starts[0].Add(time.Second))); err != nil {
		return err
	}
	copy(g.starts[:], g.starts[1:])
	g.starts[perSecond-1] = time.Now()
	return nil
}

// Sleep waits for d, or until ctx ends.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}
