package tray

import "jarvis/internal/base/event"

// DidNotStart shows an error and returns it. Started from a menu, Jarvis has no terminal to print to.
func DidNotStart(err error) error {
	Notify("Jarvis did not start", err.Error())
	return err
}

// Welcome is the notice of the first start. The greeting names the key.
func Welcome(name, greeting string) event.Notice {
	return event.Notice{Title: name + " is here", Text: greeting + " Try “what time is it”.", Welcome: true}
}
