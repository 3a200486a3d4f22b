package app

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"

	"github.com/zalando/go-keyring"

	"jarvis/brain/llm"
	"jarvis/internal/base/config"
)

// presets are the servers that can be named in place of an address, with the context that each has unless told otherwise.
var presets = map[string]struct {
	url     string
	context int
}{
	"ollama":   {"http://127.0.0.1:11434/v1", 4096},
	"lmstudio": {"http://127.0.0.1:1234/v1", 4096},
	"gemini":   {"https://generativelanguage.googleapis.com/v1beta/openai/", 32768},
}

// ServerURL is the address of the outside server that the settings choose, or empty.
func ServerURL(s config.Model) string { return cmp.Or(s.URL, presets[s.Preset].url) }

// remoteHost names the model's server if it is not on this machine.
func remoteHost(s config.Model) string {
	if u, err := url.Parse(ServerURL(s)); err == nil && !llm.OnThisMachine(u.String()) {
		return u.Hostname()
	}
	return ""
}

const keyService = "jarvis"

// StoreKey puts the key for the chosen server into the system's key store.
func StoreKey(s config.Model, key string) error {
	if remoteHost(s) == "" {
		return errors.New("the settings name no server off this machine; for one on it, set JARVIS_API_KEY")
	}
	if err := keyring.Set(keyService, remoteHost(s), key); err != nil {
		return fmt.Errorf("the system's key store cannot be used (%w); set JARVIS_API_KEY instead", err)
	}
	return nil
}

func apiKey(s config.Model) string {
	key := os.Getenv("JARVIS_API_KEY")
	if key == "" && remoteHost(s) != "" {
		key, _ = keyring.Get(keyService, remoteHost(s)) // a server that needs one says so
	}
	return key
}
