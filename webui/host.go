package webui

import (
	"context"

	"jarvis/internal/base/config"
)

// Host is what the page steers.
type Host interface {
	Conversation
	Settings
	RemoveTimer(ctx context.Context, id int64) error
}

// Eraser reaches all that is kept of the turns, or of one fact.
type Eraser interface {
	Erase() error
	Forget(ctx context.Context, id int64) error
}

// Conversation is what the socket reaches.
type Conversation interface {
	Greeting() string
	Send(text string) error
	Answer(approval int64, yes bool)
	Press(button string) error
	Levels() (microphone, speaker float32)
	HoldMicrophone() (release func(), err error)
}

// Settings is what the settings and the first run reach.
type Settings interface {
	Setup() Setup
	Change(key, value string) error
	Preview() error
	RemoveModel(name string) error
	ServerModels(ctx context.Context) ([]string, error)
	FinishSetup() error
}

// Setup is all that the settings and the first run show.
type Setup struct {
	FirstRun bool              `json:"first_run"`
	System   string            `json:"system"`
	HasTray  bool              `json:"has_tray"`
	Values   map[string]string `json:"values"`
	Choices  []config.Choice   `json:"choices"`
	Models   []Model           `json:"models"`
	Server   string            `json:"server,omitempty"` // the address that requests go to, if it is an outside server
}

// Model is an entry of the catalogue.
type Model struct {
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	Note      string `json:"note"`
	Licence   string `json:"licence"`
	Size      int64  `json:"size"`
	Installed bool   `json:"installed"`
	Fetching  bool   `json:"fetching"`
	InUse     bool   `json:"in_use"`
	Suggested bool   `json:"suggested"`
	Begun     bool   `json:"begun"`
	Needed    bool   `json:"needed"`
}
