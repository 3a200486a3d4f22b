package event

import (
	"encoding/json"
	"reflect"
	"time"

	"jarvis/internal/base/markdown"
)

// types gives each body its name on the wire.
var types = map[string]reflect.Type{
	"startup":       reflect.TypeFor[Startup](),
	"idle":          reflect.TypeFor[Idle](),
	"listening":     reflect.TypeFor[Listening](),
	"transcribing":  reflect.TypeFor[Transcribing](),
	"hearing":       reflect.TypeFor[Hearing](),
	"heard":         reflect.TypeFor[Heard](),
	"thinking":      reflect.TypeFor[Thinking](),
	"approval":      reflect.TypeFor[Approval](),
	"answered":      reflect.TypeFor[Answered](),
	"executing":     reflect.TypeFor[Executing](),
	"tool_result":   reflect.TypeFor[ToolResult](),
	"plan":          reflect.TypeFor[Plan](),
	"partial":       reflect.TypeFor[Partial](),
	"response":      reflect.TypeFor[Response](),
	"speaking":      reflect.TypeFor[Speaking](),
	"error":         reflect.TypeFor[Error](),
	"done":          reflect.TypeFor[Done](),
	"notice":        reflect.TypeFor[Notice](),
	"trouble":       reflect.TypeFor[Trouble](),
	"progress":      reflect.TypeFor[Progress](),
	"settings":      reflect.TypeFor[Settings](),
	"microphone":    reflect.TypeFor[Microphone](),
	"timers":        reflect.TypeFor[Timers](),
	"levels":        reflect.TypeFor[Levels](),
	"erased":        reflect.TypeFor[Erased](),
	"forgotten":     reflect.TypeFor[Forgotten](),
	"secret":        reflect.TypeFor[Secret](),
	"too_soon":      reflect.TypeFor[TooSoon](),
	"undoable":      reflect.TypeFor[Undoable](),
	"voice_control": reflect.TypeFor[VoiceControl](),
	"queued":        reflect.TypeFor[Queued](),
	"downloads":     reflect.TypeFor[Downloads](),
	"marks":         reflect.TypeFor[Marks](),
}

type body struct{}

func (body) isBody() {}

// Startup greets a new connection.
type Startup struct {
	body
	Speak string `json:"speak"`
	// Since is when the oldest turn began that the connection will be told of. Earlier ones are only in the history.
	Since time.Time `json:"since,omitzero"`
}

// Queued holds the words of a request that waits for its turn.
type Queued struct {
	body
	Text string `json:"text"`
}

// Idle means that no turn is running.
type Idle struct{ body }

// Listening means that samples are flowing from the microphone.
type Listening struct {
	body
	Dictation bool `json:"dictation,omitempty"`
	FollowUp  bool `json:"follow_up,omitempty"` // no turn has begun, and none may
}

// Microphone says whether the device is open.
type Microphone struct {
	body
	Open bool   `json:"open"`
	Name string `json:"name,omitempty"`
}

// Transcribing means that the recording has ended and its words are awaited.
type Transcribing struct{ body }

// Hearing holds the words so far, while the user is still speaking. Each one replaces the last.
type Hearing struct {
	body
	Text      string `json:"text"`
	Dictation bool   `json:"dictation,omitempty"`
}

// Heard holds the user's words, spoken or typed.
type Heard struct {
	body
	Text string `json:"text"`
}

// Thinking means that the reflex or the model is deciding.
type Thinking struct{ body }

// Approval asks the user whether an action may run.
type Approval struct {
	body
	ID      int64     `json:"id"`
	Tool    string    `json:"tool"`
	Risk    string    `json:"risk"`
	Summary string    `json:"summary"`          // one sentence, fit to be spoken
	Detail  string    `json:"detail,omitempty"` // exactly what will happen
	Covers  string    `json:"covers,omitempty"` // what else a yes allows; the Detail ends with it
	WaitMS  int64     `json:"wait_ms"`          // how long it takes no answer
	Word    string    `json:"word,omitempty"`   // saying it is a yes; it is shown, and never said
	Until   time.Time `json:"until,omitzero"`   // silence is a no from then on
}

// Moment is how long something must have been on show before a click or a key can be meant for it. A double click is shorter.
const Moment = 600 * time.Millisecond

// TooSoon means that an answer came before its Approval had been shown for a Moment, and was not taken.
type TooSoon struct {
	body
	ID int64 `json:"id"`
}

// Answered closes an Approval.
type Answered struct {
	body
	ID       int64 `json:"id"`
	Approved bool  `json:"approved"`
	TimedOut bool  `json:"timed_out,omitempty"`
}

// Executing means that a call has entered the gate.
type Executing struct {
	body
	Tool   string          `json:"tool"`
	Params json.RawMessage `json:"params,omitempty"`
}

// Status is how an action ended.
type Status string

// The ways in which an action ends.
const (
	OK     Status = "ok"
	Failed Status = "error"
	Denied Status = "denied"
)

// ToolResult is what came of an action.
type ToolResult struct {
	body
	Tool   string `json:"tool"`
	Status Status `json:"status"`
	Result string `json:"result"`
}

// Response is a turn's reply.
type Response struct {
	body
	Text      string          `json:"text"`  // all of it
	Speak     string          `json:"speak"` // what is said aloud
	Think     string          `json:"think"`
	Actions   []ToolResult    `json:"actions_results"`
	Tokens    []Tokens        `json:"tokens,omitempty"`    // for each of the model's steps
	Unasked   bool            `json:"unasked,omitempty"`   // it is an announcement, such as a timer's
	Markdown  bool            `json:"markdown,omitempty"`  // the model wrote Text; in Jarvis's own words an asterisk is only an asterisk
	Formatted []markdown.Node `json:"formatted,omitempty"` // Text, if it is Markdown; on the page's socket only
}

// Tokens are a server's own counts for one request.
type Tokens struct {
	Prompt    int `json:"prompt"`
	Read      int `json:"read"` // the part of the prompt that was not in its cache
	Generated int `json:"generated"`
}

// Partial is a piece of the model's speech, sent as soon as it is known.
type Partial struct {
	body
	Text string `json:"text"`
}

// Plan is the steps of a long task. Each replaces the last of its turn.
type Plan struct {
	body
	Steps []PlanStep `json:"steps"`
}

// PlanStep is one of them.
type PlanStep struct {
	Text  string    `json:"text"`
	State StepState `json:"state"`
}

// StepState is how far a step has got.
type StepState string

// The states.
const (
	Waiting    StepState = "waiting"
	Running    StepState = "running"
	Finished   StepState = "done"
	LeftUndone StepState = "not_done"
)

// Speaking means that the reply has begun to sound.
type Speaking struct{ body }

// Error says why a turn, or a part of it, failed.
type Error struct {
	body
	Message string `json:"message"`
	Remedy  string `json:"remedy,omitempty"` // a command, for a terminal to show
}

// Outcome is how a turn ended.
type Outcome string

// The ways in which a turn ends.
const (
	Completed Outcome = "completed"
	Unheard   Outcome = "unheard" // no speech in the recording
	Stopped   Outcome = "stopped"
	Broken    Outcome = "failed"
	// Unfinished is only in the history, for a turn that is running or was cut off by a crash.
	Unfinished Outcome = "unfinished"
)

// Done is the last event of every turn.
type Done struct {
	body
	Outcome Outcome `json:"outcome"`
	Timings Timings `json:"timings"`
}

// Timings says where a turn's time went, in milliseconds. Hearing starts when the user has finished.
type Timings struct {
	Hearing  int64 `json:"hearing_ms"`
	Deciding int64 `json:"deciding_ms"`
	Acting   int64 `json:"acting_ms"`
	Speaking int64 `json:"speaking_ms"`
}
