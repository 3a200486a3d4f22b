package llm

import (
	"cmp"
	"net/url"

	"jarvis/internal/base/config"
)

const (
	usualContext = 8192
	smallProfile = "small"
)

// preset is a server that can be named in place of an address, with the context that it has unless told otherwise.
type preset struct {
	name, label, url string
	context          int
}

var presets = []preset{
	{label: "None"},
	{name: "ollama", label: "Ollama", url: "http://127.0.0.1:11434/v1", context: 4096},
	{name: "lmstudio", label: "LM Studio", url: "http://127.0.0.1:1234/v1", context: 4096},
	{name: "gemini", label: "Gemini (in the cloud)", url: "https://generativelanguage.googleapis.com/v1beta/openai/", context: 32768},
}

func presetOf(s config.Model) preset {
	for _, p := range presets {
		if p.name == s.Preset {
			return p
		}
	}
	return preset{}
}

// Presets are the choices for [model] preset.
func Presets() (options []config.Option) {
	for _, p := range presets {
		options = append(options, config.Option{Value: p.name, Label: p.label})
	}
	return options
}

// ServerURL is the address of the outside server that the settings choose, or empty.
func ServerURL(s config.Model) string { return cmp.Or(s.URL, presetOf(s).url) }

// RemoteHost names that server if it is not on this machine.
func RemoteHost(s config.Model) string {
	u, err := url.Parse(ServerURL(s))
	if err != nil || OnThisMachine(u.String()) {
		return ""
	}
	return u.Hostname()
}

func outside(s config.Model) Endpoint {
	return Endpoint{
		URL:     ServerURL(s),
		Model:   s.Name,
		Key:     apiKey(s),
		Preset:  s.Preset,
		Native:  s.Protocol != "json",
		Small:   s.Profile == smallProfile,
		Context: cmp.Or(s.Context, presetOf(s).context, usualContext),
	}
}
