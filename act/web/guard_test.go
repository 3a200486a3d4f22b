package web

import (
	"net/netip"
	"strings"
	"testing"
)

// The addresses in this file are only classified, and never dialled.

func TestWhichAddressesArePublic(t *testing.T) {
	t.Parallel()
	lists := map[bool]string{
		true: "1.1.1.1 172.32.0.1 100.128.0.1 2606:4700::1 ::ffff:8.8.8.8 64:ff9b::808:808",
		false: `
			127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 198.18.0.1
			224.0.0.1 255.255.255.255
			:: ::1 ::7f00:1 fe80::1%eth0 fc00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 64:ff9b::a00:1 2002:7f00:1:: 2001::1`,
	}
	for want, addresses := range lists {
		for text := range strings.FieldsSeq(addresses) {
			if isPublic(netip.MustParseAddr(text)) != want {
				t.Errorf("%s: public should be %v", text, want)
			}
		}
	}
}

func TestAConnectionIsJudgedByWhereItsNameLeads(t *testing.T) {
	t.Parallel()
	allowed := []string{"Wiki.test", "printer.test:631"}
	cases := []struct {
		asked, resolved string
		passes          bool
	}{
		{asked: "news.test:443", resolved: "1.1.1.1:443", passes: true},
		{asked: "news.test:443", resolved: "127.0.0.1:443"},
		{asked: "news.test:443", resolved: "[::1]:443"},
		{asked: "news.test:443", resolved: "nonsense"},
		{asked: "wiki.test:80", resolved: "10.0.0.1:80", passes: true},
		{asked: "evil.wiki.test:80", resolved: "10.0.0.1:80"},
		{asked: "printer.test:631", resolved: "10.0.0.2:631", passes: true},
		{asked: "printer.test:22", resolved: "10.0.0.2:22"},
	}
	for _, c := range cases {
		if err := checkConnection(allowed, c.asked, c.resolved); (err == nil) != c.passes {
			t.Errorf("%s at %s: got %v", c.asked, c.resolved, err)
		}
	}
}

func TestAnAddressIsHTTPSUnlessItSaysHTTP(t *testing.T) {
	t.Parallel()
	addresses := map[string]string{
		"example.test":           "https://example.test",
		"localhost:80/a":         "https://localhost:80/a",
		" HTTP://a.test/?q=b c ": "http://a.test/?q=b%20c",
		"a.test/x:y":             "https://a.test/x:y",
	}
	for text, want := range addresses {
		got, err := parseAddress(text)
		if err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestWhatIsNoWebAddress(t *testing.T) {
	t.Parallel()
	texts := []string{
		"file:///etc/passwd", "javascript:alert(1)", "steam://run/1", "--new-window", "http://", "https://bank.test@evil.test", `C:\x.exe`,
	}
	for _, text := range texts {
		if got, err := parseAddress(text); err == nil {
			t.Errorf("%q was taken for %v", text, got)
		}
	}
}
