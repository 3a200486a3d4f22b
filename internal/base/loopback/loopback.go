// Package loopback tells addresses on this machine from others.
package loopback

import (
	"net/netip"
	"net/url"
	"strings"
)

// Has reports whether a web address is on loopback.
func Has(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, err := netip.ParseAddr(u.Hostname())
	return u.Hostname() == "localhost" || (err == nil && ip.IsLoopback())
}

// OrHTTPS reports whether what is sent to an address stays out of others' sight.
func OrHTTPS(address string) bool { return strings.HasPrefix(address, "https://") || Has(address) }
