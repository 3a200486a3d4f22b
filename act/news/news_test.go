package news

import (
	"testing"
	"time"

	"jarvis/internal/testbed/kittest"
)

const (
	rss = "<?xml version='1.0' encoding='ISO-8859-1'?><rss xmlns:atom='http://www.w3.org/2005/Atom'><channel><title>Daily Post</title>" +
		"<item><title>Caf\xe9 wins&nbsp;prize &amp;amp; fame</title><atom:link href='x' rel='self'/><link>/cafe</link>" +
		"<pubDate>Fri, 15 Jan 2027 08:00:00 GMT</pubDate></item>" +
		"<item><title><![CDATA[<b>Test</b> drawn]]></title><link>javascript:alert(1)</link><category>Sport</category></item></channel></rss>"
	atom = "\ufeff<feed xmlns='http://www.w3.org/2005/Atom'><title>Wire</title>" +
		"<entry><title type='html'>Floods &lt;i&gt;ease&lt;/i&gt;</title>" +
		"<link href='https://wire.example/floods'/><updated>2027-01-15T09:00:00Z</updated></entry></feed>"
)

func TestHeadlinesComeNewestFirstAndCanBeOpened(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	h.Call("get_news").Fails("[news] feeds")
	post, _ := kittest.Serve(t, rss)
	wire, change := kittest.Serve(t, atom)
	h.Settings.News.Feeds = []string{post, wire}
	h.Call("get_news").Says(
		"The headlines:\n1. Floods ease.\n2. Café wins prize & fame.\n3. Test drawn.",
		"Mukhya khabrein:\n1. Floods ease.\n2. Café wins prize & fame.\n3. Test drawn.").IsOutside(true)
	h.CallJSON("open_headline", `{"number":2}`).Succeeds()
	h.CallJSON("open_headline", `{"number":-1}`).Fails("no link")
	h.CallJSON("open_headline", `{"number":4}`).Fails("only 3")
	if len(h.Opened) != 1 || h.Opened[0] != post+"/cafe" {
		t.Errorf("opened %q", h.Opened)
	}
	h.Call("get_news", "topic", "sports").Succeeds("Test drawn").Omits("Floods")
	h.Call("get_news", "topic", "the Wire").Succeeds("Floods").Omits("Test")
	h.Call("get_news", "topic", "Mars").Succeeds("nothing on Mars")
	change("<html>Moved</html>")
	h.AgeCopies(time.Hour)
	h.Call("get_news").Succeeds("Floods", "from 1 hour ago")
}
