// Package config reads and edits config.toml.
package config

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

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

// Hinglish reports whether the user speaks Hinglish.
func (a Assistant) Hinglish() bool { return a.Language == "hinglish" }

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
	Preset             string `toml:"preset"`
	MaxSteps           int    `toml:"max_steps"`
	UnloadAfterSeconds int    `toml:"unload_after_seconds"`
	Think              bool   `toml:"think"`
	Sight              bool   `toml:"sight"`
}

// Page is the [page] section.
type Page struct {
	Enabled bool `toml:"enabled"`
	Port    int  `toml:"port"`
}

// Notices is the [notices] section.
type Notices struct {
	Heard bool `toml:"heard"`
}

// Files is the [files] section.
type Files struct {
	Folders []string `toml:"folders"`
}

// Safety is the [safety] section.
type Safety struct {
	MaxTyped     int `toml:"max_typed"`
	MaxWrittenKB int `toml:"max_written_kb"`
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
	Place      string   `toml:"place"`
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
		History:   History{KeepDays: 90},
		Keys:      Keys{Talk: "ctrl+alt+space", Dictate: "ctrl+alt+shift+space", Approve: "ctrl+alt+y", Deny: "ctrl+alt+n"},
		Listen: Listen{Model: "parakeet-v3", HinglishModel: "whisper-small", FollowUpSeconds: 5, LowerOthers: true,
			Vocabulary: []string{}, PauseMS: 800, MaxSeconds: 30, CloseMicAfterSeconds: 60},
		Speak: Speak{Voice: "piper-ljspeech", Cues: true, HinglishVoice: "kokoro-alpha", Speed: 1, Volume: 100, LeadInMS: 200,
			ServerModel: "tts-1", ServerVoice: "alloy"},
		Dictate: Dictate{Replace: map[string]string{}},
		Model:   Model{Batch: 512, Protocol: "auto", MaxSteps: 12, UnloadAfterSeconds: 900, Sight: true},
		Page:    Page{Enabled: true, Port: 8080},
		Notices: Notices{Heard: true},
		Files:   Files{Folders: []string{}},
		Safety:  Safety{MaxTyped: 500, MaxWrittenKB: 10},
		Code:    Code{TimeoutSeconds: 10, MemoryMB: 1024},
		Web:     Web{AllowHosts: []string{}},
	}
}

// problem is what is wrong with the value of one setting. It is zero when nothing is.
type problem struct{ key, message string }

func (c Config) problems() []problem {
	var servers []problem
	for _, name := range slices.Sorted(maps.Keys(c.MCP)) {
		s := c.MCP[name]
		servers = append(servers, address("mcp."+name+".url", s.URL), unless((s.URL == "") != (len(s.Command) == 0), "mcp."+name, "needs either a command or a url"))
	}
	return slices.DeleteFunc(append(servers, []problem{
		filled("assistant.persona", c.Assistant.Persona),
		oneOf("assistant.mode", c.Assistant.Mode, "casual", "creative", "companion"),
		oneOf("model.preset", c.Model.Preset, "", "ollama", "lmstudio", "gemini"),
		within("model.max_steps", c.Model.MaxSteps, 1, 100),
		within("model.unload_after_seconds", c.Model.UnloadAfterSeconds, 0, 1<<20),
		within("history.keep_days", c.History.KeepDays, 0, 36500),
		filled("assistant.name", c.Assistant.Name),
		filled("listen.model", c.Listen.Model),
		within("listen.pause_ms", c.Listen.PauseMS, 200, 5000),
		within("listen.max_seconds", c.Listen.MaxSeconds, 2, 120),
		within("listen.close_mic_after_seconds", c.Listen.CloseMicAfterSeconds, 0, 86400),
		within("listen.threads", c.Listen.Threads, 0, 256),
		oneOf("assistant.language", c.Assistant.Language, "english", "hinglish"),
		unless(len(c.Assistant.Name) <= 100, "assistant.name", "must be no longer than 100 characters"),
		filled("listen.hinglish_model", c.Listen.HinglishModel),
		within("listen.follow_up_seconds", c.Listen.FollowUpSeconds, 0, 30),
		filled("speak.voice", c.Speak.Voice),
		filled("speak.hinglish_voice", c.Speak.HinglishVoice),
		within("speak.speed", c.Speak.Speed, 0.5, 2),
		within("speak.volume", c.Speak.Volume, 0, 100),
		within("speak.lead_in_ms", c.Speak.LeadInMS, 0, 2000),
		address("speak.url", c.Speak.URL),
		within("model.context", cmp.Or(c.Model.Context, 8192), 2048, 1<<20),
		within("model.threads", c.Model.Threads, 0, 256),
		within("model.batch", c.Model.Batch, 32, 8192),
		address("model.url", c.Model.URL),
		oneOf("model.protocol", c.Model.Protocol, "auto", "json", "native"),
		within("page.port", c.Page.Port, 0, 65535),
		within("safety.max_typed", c.Safety.MaxTyped, 0, 20000),
		within("safety.max_written_kb", c.Safety.MaxWrittenKB, 0, 1024),
		within("code.timeout_seconds", c.Code.TimeoutSeconds, 1, 3600),
		within("code.memory_mb", c.Code.MemoryMB, 64, 1<<20),
		address("web.search_url", c.Web.SearchURL),
		address("web.weather_url", c.Web.WeatherURL),
	}...), func(p problem) bool { return p == problem{} })
}

func unless(ok bool, key, message string) problem {
	if ok {
		return problem{}
	}
	return problem{key, message}
}

func filled(key, value string) problem {
	return unless(strings.TrimSpace(value) != "", key, "must not be empty")
}

func within[N int | float64](key string, value, low, high N) problem {
	return unless(low <= value && value <= high, key, fmt.Sprintf("is %v, but must be from %v to %v", value, low, high))
}

func oneOf(key, value string, choices ...string) problem {
	return unless(slices.Contains(choices, value), key, fmt.Sprintf("is %q, but must be one of %q", value, choices))
}

func address(key, value string) problem {
	u, err := url.Parse(value)
	ok := value == "" || (err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && u.User == nil)
	return unless(ok, key, "must be an address that starts with http:// or https://, with no password in it")
}
