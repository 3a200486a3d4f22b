package web

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"syscall"

	"jarvis/act"
)

const maxRedirects = 5

var (
	// special are the ranges that are not on the public internet, or that carry another address inside them, beyond
	// those that netip knows.
	special = prefixes(`
		0.0.0.0/8 100.64.0.0/10 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24
		240.0.0.0/4 168.63.129.16/32 2001::/23 2001:db8::/32 2002::/16 3fff::/20`)
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	nat64      = netip.MustParsePrefix("64:ff9b::/96")
)

func prefixes(list string) (all []netip.Prefix) {
	for text := range strings.FieldsSeq(list) {
		all = append(all, netip.MustParsePrefix(text))
	}
	return all
}

// isPublic reports whether an address is on the public internet.
func isPublic(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	if nat64.Contains(address) {
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	switch {
	case !address.IsGlobalUnicast() || address.IsPrivate():
		return false
	case address.Is6() && !globalIPv6.Contains(address):
		return false
	}
	return !slices.ContainsFunc(special, func(p netip.Prefix) bool { return p.Contains(address) })
}

// checkConnection refuses a host and port that were resolved to no public address, unless the settings allow them.
func checkConnection(allowed []string, hostAndPort, resolved string) error {
	host, _, _ := net.SplitHostPort(hostAndPort)
	for _, entry := range allowed {
		if strings.EqualFold(entry, host) || strings.EqualFold(entry, hostAndPort) {
			return nil
		}
	}
	to, err := netip.ParseAddrPort(resolved)
	if err != nil || !isPublic(to.Addr()) {
		return act.Deny(replies.Say("address.private").Text("host", host))
	}
	return nil
}

// guarded returns a client that checks the very address of each connection, after the name has been looked up, so
// neither a redirect nor a second DNS answer gets round it. It uses no proxy, which would hide that address.
func guarded(allowed []string) *http.Client {
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		dialer := net.Dialer{
			Control: func(_, resolved string, _ syscall.RawConn) error { return checkConnection(allowed, address, resolved) },
		}
		return dialer.DialContext(ctx, network, address)
	}
	return &http.Client{
		Transport:     &http.Transport{DialContext: dial, DisableKeepAlives: true},
		CheckRedirect: checkRedirect,
	}
}

func checkRedirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return replies.Say("request.redirects").Err()
	}
	_, err := parseAddress(next.URL.String())
	return err
}
