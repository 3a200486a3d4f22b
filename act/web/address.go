package web

import (
	"fmt"
	"net/url"
	"strings"

	"jarvis/act"
)

// parseAddress takes a web address, with https:// understood. Any other scheme could start a program or read a file.
func parseAddress(text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	if !hasScheme(text) {
		text = "https://" + text
	}
	address, err := url.Parse(text)
	switch {
	case err == nil && address.Scheme != "http" && address.Scheme != "https":
		return nil, act.Deny(replies.Say("address.scheme").Text("scheme", address.Scheme))
	case err != nil || address.Hostname() == "" || strings.HasPrefix(address.Host, "-"):
		return nil, replies.Say("address.invalid").Text("text", fmt.Sprintf("%.200q", text)).Err()
	case address.User != nil:
		return nil, act.Deny(replies.Say("address.credentials"))
	}
	address.RawQuery = strings.NewReplacer(" ", "%20", `"`, "%22").Replace(address.RawQuery)
	return address, nil
}

// hasScheme tells the colon of a scheme from one before a port or in a path.
func hasScheme(text string) bool {
	before, after, found := strings.Cut(text, ":")
	isPort := after != "" && '0' <= after[0] && after[0] <= '9'
	return found && !isPort && !strings.Contains(before, "/")
}
