package event

// The events of this file tell how Jarvis stands, and most belong to no turn.

// Notice is something for the user to read.
type Notice struct {
	body
	Title   string `json:"title"`
	Text    string `json:"text"`
	Welcome bool   `json:"welcome,omitempty"` // it is the first start's
	Offer   string `json:"offer,omitempty"`   // a model, which a yes downloads and chooses
}

// Trouble is a fault that lasts. An empty Message means that the fault of this Topic is over.
type Trouble struct {
	body
	Topic   string `json:"topic"`
	Message string `json:"message"`
	Brief   string `json:"brief,omitempty"` // the Message without its file and line, if it has those
}

// Progress is how far a download or a conversion has come, in bytes.
type Progress struct {
	body
	Task  string `json:"task"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

// Downloads lists those that are under way, or have ended badly. It is sent after each change.
type Downloads struct {
	body
	Downloads []Download `json:"downloads"`
}

// Download is one of them, in bytes.
type Download struct {
	Name  string        `json:"name"`
	State DownloadState `json:"state"`
	Done  int64         `json:"done"`
	Total int64         `json:"total"`
	Error string        `json:"error,omitempty"` // why its last try failed
	// Retries says that it will be tried again by itself.
	Retries bool `json:"retries,omitempty"`
}

// DownloadState is how a download stands.
type DownloadState string

// The states.
const (
	Downloading       DownloadState = "downloading"
	Converting        DownloadState = "converting"
	DownloadFailed    DownloadState = "failed"
	DownloadCancelled DownloadState = "cancelled"
)

// Settings holds the settings that views show. It is sent at the start and after each change.
type Settings struct {
	body
	Name       string `json:"name"`
	Key        string `json:"key"` // the talk key that works; empty if none does
	DictateKey string `json:"dictate_key"`
	Wake       bool   `json:"wake"`
	ApproveKey string `json:"approve_key"`
	DenyKey    string `json:"deny_key"`
	Muted      bool   `json:"muted"`
	Autostart  bool   `json:"autostart"`
	ShowHeard  bool   `json:"show_heard"`
	Mode       string `json:"mode"`
	Remote     string `json:"remote,omitempty"` // the model's host, if it is not this machine
}

// Timers lists the timers, alarms and reminders. It is sent after each change.
type Timers struct {
	body
	Timers []Timer `json:"timers"`
}

// Timer is one of them.
type Timer struct {
	ID      int64  `json:"id"`
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	Due     string `json:"due"`               // on the user's clock, with no zone
	Ringing string `json:"ringing,omitempty"` // what it says, while it rings
	Paused  bool   `json:"paused,omitempty"`  // Due is then when it would have rung
	Label   string `json:"label,omitempty"`
	Repeat  string `json:"repeat,omitempty"` // in words
}

// Levels are the peaks of the last moment of sound. They go only to a tab that has asked for them.
type Levels struct {
	body
	Microphone float32 `json:"microphone"`
	Speaker    float32 `json:"speaker"`
}

// Erased means that the history has been erased.
type Erased struct{ body }

// Forgotten means that a fact has been forgotten, which this turn and those before it may tell of.
type Forgotten struct{ body }

// Secret means that the turn holds a password, so its words must be kept nowhere.
type Secret struct{ body }

// Undoable names what Undo would take back, or nothing. It is sent at the start and after each change.
type Undoable struct {
	body
	Change string `json:"change"`
}

// VoiceControl says whether commands are taken with no key or name.
type VoiceControl struct {
	body
	On bool `json:"on"`
}

// Marks is a picture of the screen with numbers on it, where the desktop allows no overlay. An empty one takes it away.
type Marks struct {
	body
	JPEG []byte `json:"jpeg,omitempty"`
}
