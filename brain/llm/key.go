package llm

import (
	"cmp"
	"errors"
	"net/url"
	"os"

	"github.com/zalando/go-keyring"

	"jarvis/internal/base/config"
)

const keyService = "jarvis"

// keyOwner names the server in the key store. Those on this machine are told apart by their ports.
func keyOwner(s config.Model) string {
	address, err := url.Parse(ServerURL(s))
	if err != nil {
		return ""
	}
	return cmp.Or(RemoteHost(s), address.Host)
}

// StoreKey puts the key for the chosen server into the system's key store. An empty one removes it.
func StoreKey(s config.Model, key string) (err error) {
	switch {
	case !s.IsOutside():
		return replies.Say("no_server").Err()
	case key == "":
		err = keyring.Delete(keyService, keyOwner(s))
	case !MayGetKey(ServerURL(s)):
		return replies.Say("key_in_sight").Err()
	default:
		err = keyring.Set(keyService, keyOwner(s), key)
	}
	if err != nil && !errors.Is(err, keyring.ErrNotFound) {
		return replies.Say("no_key_store").Because(err).OrRun("set JARVIS_API_KEY instead").Err()
	}
	return nil
}

// KeepKey is StoreKey, and notes in the settings file that a server on this machine has one.
func KeepKey(settingsFile string, s config.Model, key string) error {
	if err := StoreKey(s, key); err != nil || RemoteHost(s) != "" {
		return err
	}
	owner := keyOwner(s)
	if key == "" {
		owner = ""
	}
	return config.Set(settingsFile, "model.key_for", owner)
}

func apiKey(s config.Model) string {
	key := os.Getenv("JARVIS_API_KEY")
	if key == "" && (RemoteHost(s) != "" || s.KeyFor == keyOwner(s)) {
		key, _ = keyring.Get(keyService, keyOwner(s)) // a server that needs one says so
	}
	return key
}
