package news

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"html"
	"io"
	"net/mail"
	"net/url"
	"regexp"
	"strings"
	"time"

	"golang.org/x/net/html/charset"

	"jarvis/act"
	"jarvis/internal/base/textfile"
)

// story is one item of a feed.
type story struct {
	title, link string
	about       string // all that says what it is about: also its summary, its categories and its feed
	at          time.Time
}

// written is an item of RSS 1 or 2, or an entry of Atom.
type written struct {
	Titles []markup `xml:"title"`
	Links  []struct {
		Href string `xml:"href,attr"`
		Rel  string `xml:"rel,attr"`
		Text string `xml:",chardata"`
	} `xml:"link"`
	Description markup `xml:"description"`
	Summary     markup `xml:"summary"`
	Categories  []struct {
		Term string `xml:"term,attr"`
		Text string `xml:",chardata"`
	} `xml:"category"`
	PubDate   string `xml:"pubDate"`
	Published string `xml:"published"`
	Updated   string `xml:"updated"`
	Date      string `xml:"date"`
}

// markup is a text that may hold HTML, as it is or escaped.
type markup struct {
	Inner string `xml:",innerxml"`
}

var (
	tags  = regexp.MustCompile(`</?[a-zA-Z][^<>]*>`)
	cdata = strings.NewReplacer("<![CDATA[", "", "]]>", "")
)

func (m markup) text() string {
	text := html.UnescapeString(tags.ReplaceAllString(html.UnescapeString(cdata.Replace(m.Inner)), ""))
	return strings.Join(strings.Fields(strings.ToValidUTF8(text, "")), " ")
}

func firstOf(titles []markup) string { return append(titles, markup{})[0].text() }

func readFeed(data []byte, address string) (stories []story, err error) {
	var feed struct {
		XMLName xml.Name
		Titles  []markup  `xml:"title"`
		Channel []markup  `xml:"channel>title"`
		Items   []written `xml:"channel>item"`
		Loose   []written `xml:"item"`
		Entries []written `xml:"entry"`
	}
	decoder := xml.NewDecoder(textfile.NewReader(bytes.NewReader(data)))
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	decoder.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf") {
			return r, nil
		}
		return charset.NewReaderLabel(label, r)
	}
	if err := decoder.Decode(&feed); err != nil || !strings.Contains("rss feed RDF", feed.XMLName.Local) {
		return nil, replies.Say("no_feed").Err()
	}
	base, _ := url.Parse(address) // the settings have checked it
	for _, w := range append(append(feed.Items, feed.Loose...), feed.Entries...) {
		if s := w.story(base); s.title != "" {
			s.about += " " + firstOf(feed.Titles) + " " + firstOf(feed.Channel) + " " + strings.ReplaceAll(base.Hostname(), ".", " ")
			stories = append(stories, s)
		}
	}
	return stories, nil
}

func (w written) story(base *url.URL) story {
	s := story{title: act.Shorten(firstOf(w.Titles), 200)}
	s.about = s.title + " " + act.Shorten(w.Description.text()+w.Summary.text(), 500)
	for _, c := range w.Categories {
		s.about += " " + c.Term + c.Text
	}
	for _, l := range w.Links {
		written := strings.TrimSpace(cmp.Or(l.Href, l.Text))
		link, err := base.Parse(written)
		if err == nil && written != "" && s.link == "" && cmp.Or(l.Rel, "alternate") == "alternate" && strings.HasPrefix(link.Scheme, "http") {
			s.link = link.String()
		}
	}
	var err error
	if s.at, err = mail.ParseDate(strings.TrimSpace(w.PubDate)); err != nil {
		s.at, _ = time.Parse(time.RFC3339, strings.TrimSpace(cmp.Or(w.Published, w.Updated, w.Date, w.PubDate))) // else it comes last
	}
	return s
}
