// Package config reads and edits config.toml.
package config

import "time"

// Config is the whole of the settings. default.toml describes each one to the user.
type Config struct {
	Version   int            `toml:"version"`
	Assistant Assistant      `toml:"assistant"`
	Keys      Keys           `toml:"keys"`
	Listen    Listen         `toml:"listen"`
	Speak     Speak          `toml:"speak"`
	Dictate   Dictate        `toml:"dictate"`
	Model     Model          `toml:"model"`
	Page      Page           `toml:"page"`
	Notices   Notices        `toml:"notices"`
	Files     Files          `toml:"files"`
	Safety    Safety         `toml:"safety"`
	Code      Code           `toml:"code"`
	Web       Web            `toml:"web"`
	Notes     Notes          `toml:"notes"`
	Calendar  Calendar       `toml:"calendar"`
	Music     Music          `toml:"music"`
	Mail      Mail           `toml:"mail"`
	News      News           `toml:"news"`
	History   History        `toml:"history"`
	MCP       map[string]MCP `toml:"mcp"`
}

// Assistant is the [assistant] section.
type Assistant struct {
	Name     string `toml:"name"`
	UserName string `toml:"user_name"`
	Persona  string `toml:"persona"`
	Mode     string `toml:"mode"`
	Language string `toml:"language"`
}

// Keys is the [keys] section. A key that cannot be used does not stop the start; a spare takes its place.
type Keys struct {
	Talk    string `toml:"talk"`
	Dictate string `toml:"dictate"`
	Approve string `toml:"approve"`
	Deny    string `toml:"deny"`
}

// Listen is the [listen] section.
type Listen struct {
	Model                string   `toml:"model"`
	HinglishModel        string   `toml:"hinglish_model"`
	Wake                 bool     `toml:"wake"`
	Device               string   `toml:"device"`
	FollowUpSeconds      int      `toml:"follow_up_seconds"`
	LowerOthers          bool     `toml:"lower_others"`
	Vocabulary           []string `toml:"vocabulary"`
	PauseMS              int      `toml:"pause_ms"`
	MaxSeconds           int      `toml:"max_seconds"`
	CloseMicAfterSeconds int      `toml:"close_mic_after_seconds"`
	Threads              int      `toml:"threads"`
}

// Speak is the [speak] section.
type Speak struct {
	Voice         string  `toml:"voice"`
	Muted         bool    `toml:"muted"`
	Cues          bool    `toml:"cues"`
	HinglishVoice string  `toml:"hinglish_voice"`
	Speed         float64 `toml:"speed"`
	Volume        int     `toml:"volume"`
	Device        string  `toml:"device"`
	LeadInMS      int     `toml:"lead_in_ms"`
	URL           string  `toml:"url"`
	ServerModel   string  `toml:"server_model"`
	ServerVoice   string  `toml:"server_voice"`
}

// Dictate is the [dictate] section.
type Dictate struct {
	Replace map[string]string `toml:"replace"`
	Tidy    bool              `toml:"tidy"`
}

// Model is the [model] section.
type Model struct {
	Local              string `toml:"local"`
	GPUServer          string `toml:"gpu_server"`
	Context            int    `toml:"context"`
	Threads            int    `toml:"threads"`
	Batch              int    `toml:"batch"`
	URL                string `toml:"url"`
	Name               string `toml:"name"`
	Protocol           string `toml:"protocol"`
	Profile            string `toml:"profile"`
	Preset             string `toml:"preset"`
	KeyFor             string `toml:"key_for"`
	MaxSteps           int    `toml:"max_steps"`
	UnloadAfterSeconds int    `toml:"unload_after_seconds"`
	Think              bool   `toml:"think"`
	Sight              bool   `toml:"sight"`
}

// IsOutside reports whether a server is chosen, in place of the model that Jarvis runs itself.
func (m Model) IsOutside() bool { return m.URL != "" || m.Preset != "" }

// UnloadAfter is how long a model stays loaded without use. 0 is for ever.
func (m Model) UnloadAfter() time.Duration { return time.Duration(m.UnloadAfterSeconds) * time.Second }

// Page is the [page] section.
type Page struct {
	Enabled bool `toml:"enabled"`
	Port    int  `toml:"port"`
}

// Notices is the [notices] section.
type Notices struct {
	Heard   bool `toml:"heard"`
	Caption bool `toml:"caption"`
}

// Files is the [files] section.
type Files struct {
	Folders []string `toml:"folders"`
}

// Safety is the [safety] section.
type Safety struct {
	MaxTyped     int  `toml:"max_typed"`
	MaxWrittenKB int  `toml:"max_written_kb"`
	ConfirmWord  bool `toml:"confirm_word"`
}

// Code is the [code] section.
type Code struct {
	Python         string `toml:"python"`
	TimeoutSeconds int    `toml:"timeout_seconds"`
	MemoryMB       int    `toml:"memory_mb"`
}

// Web is the [web] section.
type Web struct {
	AllowHosts []string `toml:"allow_hosts"`
	SearchURL  string   `toml:"search_url"`
	WeatherURL string   `toml:"weather_url"`
	RatesURL   string   `toml:"rates_url"`
	Place      string   `toml:"place"`
}

// Notes is the [notes] section.
type Notes struct {
	Folder string `toml:"folder"`
}

// Calendar is the [calendar] section. An address among its sources is a secret.
type Calendar struct {
	Sources       []string `toml:"sources"`
	NoticeMinutes int      `toml:"notice_minutes"`
}

// Music is the [music] section.
type Music struct {
	Folder    string `toml:"folder"`
	SearchURL string `toml:"search_url"`
}

// Mail is the [mail] section.
type Mail struct {
	Contacts string `toml:"contacts"`
}

// News is the [news] section.
type News struct {
	Feeds []string `toml:"feeds"`
}

// History is the [history] section.
type History struct {
	KeepDays int `toml:"keep_days"`
}

// MCP is one [mcp.NAME] section.
type MCP struct {
	Command []string `toml:"command"`
	URL     string   `toml:"url"`
	Low     []string `toml:"low"`
	Medium  []string `toml:"medium"`
}

// Default returns the settings of a file that sets nothing.
func Default() Config {
	return Config{
		Version:   len(migrations),
		Assistant: Assistant{Name: "Jarvis", Persona: "jarvis", Mode: "casual", Language: "english"},
		Notes:     Notes{Folder: "Documents/Jarvis"},
		Calendar:  Calendar{Sources: []string{}, NoticeMinutes: 10},
		Music:     Music{Folder: "Music", SearchURL: "https://www.youtube.com/results?search_query=%s"},
		News:      News{Feeds: []string{}},
		History:   History{KeepDays: 90},
		Keys:      Keys{Talk: "ctrl+alt+space", Dictate: "ctrl+alt+shift+space", Approve: "ctrl+alt+y", Deny: "ctrl+alt+n"},
		Listen: Listen{Model: "parakeet-v3", HinglishModel: "whisper-small", FollowUpSeconds: 5, LowerOthers: true,
			Vocabulary: []string{}, PauseMS: 800, MaxSeconds: 30, CloseMicAfterSeconds: 60},
		Speak: Speak{Voice: "piper-ljspeech", Cues: true, HinglishVoice: "kokoro-alpha", Speed: 1, Volume: 100, LeadInMS: 200,
			ServerModel: "tts-1", ServerVoice: "alloy"},
		Dictate: Dictate{Replace: map[string]string{}, Tidy: true},
		Model:   Model{Batch: 512, Protocol: "auto", Profile: "auto", MaxSteps: 12, UnloadAfterSeconds: 900, Sight: true},
		Page:    Page{Enabled: true, Port: 8080},
		Notices: Notices{Heard: true, Caption: true},
		Files:   Files{Folders: []string{}},
		Safety:  Safety{MaxTyped: 500, MaxWrittenKB: 10},
		Code:    Code{TimeoutSeconds: 10, MemoryMB: 1024},
		Web:     Web{AllowHosts: []string{}},
	}
}
