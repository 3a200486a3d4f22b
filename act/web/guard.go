package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"

	"jarvis/act"
)

// special are the ranges that are not on the public internet, or that carry another address inside them, beyond those
// that netip knows.
var special = func() (prefixes []netip.Prefix) {
	for text := range strings.FieldsSeq(`0.0.0.0/8 100.64.0.0/10 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15 198.51.100.0/24
		203.0.113.0/24 240.0.0.0/4 168.63.129.16/32 2001::/23 2001:db8::/32 2002::/16 3fff::/20`) {
		prefixes = append(prefixes, netip.MustParsePrefix(text))
	}
	return prefixes
}()

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	nat64      = netip.MustParsePrefix("64:ff9b::/96")
)

// isPublic reports whether an address is on the public internet.
func isPublic(address netip.Addr) bool {
	if address = address.Unmap().WithZone(""); nat64.Contains(address) {
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	return address.IsGlobalUnicast() && !address.IsPrivate() && (address.Is4() || globalIPv6.Contains(address)) &&
		!slices.ContainsFunc(special, func(p netip.Prefix) bool { return p.Contains(address) })
}

// guarded returns a client that checks the very address of each connection, after the name has been looked up, so
// neither a redirect nor a second DNS answer gets round it. It uses no proxy, which would hide that address.
func guarded(allowed []string) *http.Client {
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		var dialer net.Dialer
		host, _, _ := net.SplitHostPort(address)
		if !slices.ContainsFunc(allowed, func(a string) bool { return strings.EqualFold(a, host) || strings.EqualFold(a, address) }) {
			dialer.Control = func(_, resolved string, _ syscall.RawConn) error {
				if to, err := netip.ParseAddrPort(resolved); err != nil || !isPublic(to.Addr()) {
					return act.Refuse("%s is not a public address; for an intranet, add it to [web] allow_hosts in the settings", host)
				}
				return nil
			}
		}
		return dialer.DialContext(ctx, network, address)
	}
	return &http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) > 5 {
			return errors.New("the page redirects too many times")
		}
		_, err := parseAddress(next.URL.String())
		return err
	}}
}

// parseAddress takes a web address, with https:// understood. Any other scheme could start a program or read a file.
func parseAddress(text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	if scheme, rest, found := strings.Cut(text, ":"); !found || strings.Contains(scheme, "/") || (rest != "" && rest[0] >= '0' && rest[0] <= '9') {
		text = "https://" + text
	}
	address, err := url.Parse(text)
	switch {
	case err == nil && address.Scheme != "http" && address.Scheme != "https":
		return nil, act.Refuse("only http and https addresses are opened, not %s:", address.Scheme)
	case err != nil || address.Hostname() == "" || strings.HasPrefix(address.Host, "-"):
		return nil, fmt.Errorf("%.200q is not a web address", text)
	case address.User != nil:
		return nil, act.Refuse("an address with a name or a password in it is not opened")
	}
	address.RawQuery = strings.NewReplacer(" ", "%20", `"`, "%22").Replace(address.RawQuery)
	return address, nil
}
