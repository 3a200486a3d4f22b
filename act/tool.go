// Package act is the registry of tools, and the one gate that every action passes. Its sub-packages hold the tools.
package act

import (
	"context"
	"encoding/json"
	"iter"

	"github.com/google/jsonschema-go/jsonschema"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/store"
	"jarvis/internal/base/traces"
)

// Risk decides whether the gate asks before an action. What may never run is a Refusal.
type Risk int

// The risks.
const (
	Low    Risk = iota // runs
	Medium             // runs, but asks once the conversation holds outside text
	High               // always asks
)

func (r Risk) String() string { return [...]string{"low", "medium", "high"}[r] }

// MarshalText implements encoding.TextMarshaler.
func (r Risk) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// Result is what an action gives back.
type Result struct {
	// Reply is for the user, in any language. In English it serves as the Text too, if that is empty.
	Reply lang.Phrase
	Text  string // short, for the model and for scripts
	Say   string // for the user, where there is no Reply; Text is said if this is empty too
	// Outside marks text that the user did not write: a page, a file or its name, a window's title, a program's output.
	Outside bool
	Empty   bool        // the Text is what was read, which is nothing, so the Reply does not take its place
	More    bool        // there is a further page
	Remedy  string      // beside an error, the tool that can mend it
	File    string      // the one file that it has found or read
	Whole   string      // all of that file, if it is plain text
	Source  lang.Phrase // says where the Text is from, if it is only some passages
	// Recital is read aloud after the Reply, a piece at a time. It is left at the piece that was cut off.
	Recital Recital
	// Forgot is set if something has been forgotten. Nothing that is kept of the conversation may hold its words.
	Forgot *traces.Words
}

// Recital is a long text to be said.
type Recital interface{ Pieces() iter.Seq[string] }

// Plan is an action that has been worked out and has changed nothing yet.
type Plan struct {
	Risk    Risk        // raises the tool's own
	Ask     lang.Phrase // the question for the user, if one is needed
	Show    lang.Phrase // exactly what will happen
	Summary string      // in place of Ask, the same in every language
	Detail  string      // in place of Show, for what has no language, such as code or a path
	Confirm bool        // ask whatever the risk, because the tool is guessing
	// Harmless spares a medium risk its question, because it gives away nothing but the user's own words or a search's link.
	Harmless   bool
	Unconfined bool // it runs code outside a sandbox
	Scope      Scope
	// Snapshot returns the way back, which the gate journals just before Run. It may return nil if nothing will change.
	Snapshot func(ctx context.Context) (*store.Change, error)
	Slight   bool // little is lost without the way back, so it runs also when that cannot be saved
	Run      func(ctx context.Context) (Result, error)
}

// Scope is what else a yes covers for the rest of the model's turn: each action of the same Key and of no higher risk.
type Scope struct {
	Key     string
	Implies []string    // the keys of lesser scopes that it covers as well
	Further lang.Phrase // what it covers, for the question
	Covers  string      // in place of Further, the same in every language
}

// None is the parameter struct of a tool that takes nothing.
type None struct{}

// Spec declares a tool whose parameters are the fields of P. A field may have the tags min, max and enum, and is
// optional if its json tag has omitempty. Text that is required may not be empty unless it is tagged min:"0".
type Spec[P any] struct {
	Name        string
	Aliases     []string          // accepted too, and not shown to the model
	Renamed     map[string]string // other names that are accepted for parameters, with the name that each stands for
	Description string
	Risk        Risk
	UserOnly    bool // never offered to the model, and refused to it
	Traits      Traits
	// Reading tells the calls that only read, of a tool whose other calls change something.
	Reading func(params P) bool
	// Run is the whole of a simple tool. One whose risk or question depends on its parameters has a Plan instead.
	Run  func(ctx context.Context, params P) (Result, error)
	Plan func(ctx context.Context, caller *Caller, params P) (Plan, error)
}

// Tool is a declared tool. Only a Gate can run it.
type Tool struct {
	Name        string             `json:"name"`
	Risk        Risk               `json:"risk"`
	Description string             `json:"description"`
	Aliases     []string           `json:"aliases,omitempty"`
	UserOnly    bool               `json:"user_only,omitempty"`
	Parameters  *jsonschema.Schema `json:"parameters"`
	Traits      Traits             `json:"-"`

	reading func(params json.RawMessage) bool
	plan    func(ctx context.Context, caller *Caller, params json.RawMessage) (Plan, error)
}

// New makes a tool.
func New[P any](spec Spec[P]) Tool {
	tool := Tool{
		Name: spec.Name, Risk: spec.Risk, Description: spec.Description, Aliases: spec.Aliases, UserOnly: spec.UserOnly,
		Parameters: schemaOf[P](), Traits: spec.Traits,
	}
	if spec.Reading != nil {
		tool.reading = func(raw json.RawMessage) bool {
			params, err := decode[P](tool.Parameters, spec.Renamed, raw)
			return err == nil && spec.Reading(params)
		}
	}
	if spec.Plan == nil {
		spec.Plan = func(_ context.Context, _ *Caller, params P) (Plan, error) {
			return Plan{Run: func(ctx context.Context) (Result, error) { return spec.Run(ctx, params) }}, nil
		}
	}
	return checked(tool, spec.Renamed, spec.Plan)
}

// With makes a tool of a declaration that is not a Go struct, such as an MCP server's. It passes the same gate.
func (t Tool) With(plan func(ctx context.Context, caller *Caller, params json.RawMessage) (Plan, error)) Tool {
	return checked(t, nil, plan)
}

func checked[P any](tool Tool, renamed map[string]string, plan func(context.Context, *Caller, P) (Plan, error)) Tool {
	tool.plan = func(ctx context.Context, caller *Caller, raw json.RawMessage) (Plan, error) {
		if tool.UserOnly && caller.Model {
			return Plan{}, Deny(replies.Say("user_only"))
		}
		params, err := decode[P](tool.Parameters, renamed, raw)
		if err != nil {
			return Plan{}, replies.Say("bad_call").Because(err).Text("signature", tool.Signature()).Err()
		}
		return plan(ctx, caller, params)
	}
	return tool
}
