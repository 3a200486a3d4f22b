package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/testbed/kittest"
	"jarvis/internal/testbed/paper"
)

// opening puts a program of the test's own in place of the desktop's xdg-open, and gives what that has been handed.
func (j *jarvis) opening(then string) (opened func() string) {
	dir := j.t.TempDir()
	os.WriteFile(dir+"/xdg-open", fmt.Appendf(nil, "#!/bin/sh\necho \"$1\" >>%s/opened\n%s\n", dir, then), 0o755)
	j.env = append(j.env, "PATH="+dir+":"+os.Getenv("PATH"))
	return func() string {
		text, _ := os.ReadFile(dir + "/opened")
		return string(text)
	}
}

// says holds a conversation with no language model: each request is followed by a part of its reply.
func (j *jarvis) says(requestsAndReplies ...string) {
	j.t.Helper()
	for i := 0; i < len(requestsAndReplies); i += 2 {
		o := j.run("ask", "--yes", requestsAndReplies[i])
		if !strings.Contains(o.out+o.err, requestsAndReplies[i+1]) {
			j.t.Errorf("%q gives %q, want %q", requestsAndReplies[i], o.out+o.err, requestsAndReplies[i+1])
		}
	}
}

func TestListsNotesAndEventsAreKeptInOrdinaryFiles(t *testing.T) {
	t.Parallel()
	notice := watchNotices(t)
	soon := time.Now().Add(8 * time.Minute).UTC().Format("20060102T150405Z")
	work, _ := kittest.Serve(t, "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Stand-up\nDTSTART:"+soon+"\nEND:VEVENT\nEND:VCALENDAR\n")
	j := newJarvis(t, muted+fmt.Sprintf("calendar.sources = [%q]", work)).start()
	notice("Stand-up")
	j.says(
		"Add milk, eggs and bread to my shopping list", "Added milk, eggs and bread",
		"and butter", "Added butter",
		"Shopping list se eggs hata do", "Took eggs off",
		"What's on my shopping list?", "milk, bread and butter",
		"Note that the boiler code is 4417", "Noted",
		"What did I note about the boiler?", "4417",
		"Schedule a meeting with Tom", "When is",
		"on 3 March 2031 at 4 pm", "Added Meeting with Tom",
		"Put the dentist in my calendar for tomorrow at 11 pm", "Added",
		"When is my next meeting?", "Stand-up",
		"Remove the dentist from my calendar", "Removed",
		"undo that", "Undid",
		"What's on my calendar tomorrow?", "dentist tomorrow at 11:00 PM")
	j.holds("Documents/Jarvis/Shopping.md", "# Shopping\n\n- [ ] milk\n- [ ] bread\n- [ ] butter\n")
	contains(t, j.must("calendar", "--json", "2031-03-01", "2031-04-01"), `{"title":"Meeting with Tom","start":"2031-03-03T16:00:00`)
}

func TestFilesAreOpenedMovedAndTidiedByTheirEverydayNames(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted)
	opened := j.opening("")
	for _, name := range []string{"Documents/Jobs/CV.pdf", "Downloads/a.pdf", "Downloads/b.pdf", "Downloads/cat.jpg"} {
		j.put(name, name)
	}
	os.Chtimes(j.file("Downloads/cat.jpg"), time.Time{}, time.Now().Add(time.Minute))
	j.start().says(
		"open Downloads", "Opening Downloads", "open my resume", "Opening CV.pdf", "open the latest download", "Opening cat.jpg",
		"make a folder called Taxes in Documents", "Documents/Taxes",
		"copy b.pdf to c.pdf", "Copied",
		"Move all the PDFs in Downloads to Documents", "Moved 2 files",
		"undo that", "moving 2 files",
		"Tidy my Downloads", "Moved 3 files")
	contains(t, opened(), "Jobs/CV.pdf")
	j.holds("Downloads/Pictures/cat.jpg", "Downloads/cat.jpg")
	j.holds("c.pdf", "Downloads/b.pdf")
}

// silence is an MP3 file of a minute, less its tags.
var silence = bytes.Repeat(append([]byte{0xff, 0xfb, 0x10, 0xc0}, make([]byte, 100)...), 2300)

func TestMusicPlaysInARealPlayer(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, muted)
	opened := j.opening(`exec timeout 50 mpv --no-terminal --no-video --ao=null "$1"`)
	for i, title := range []string{"Don't Panic", "Shiver"} {
		tags := paper.ID3("TPE1", "Coldplay", "TALB", "Parachutes", "TIT2", title, "TRCK", fmt.Sprint(i+1))
		j.put(fmt.Sprintf("Music/%d.mp3", 9-i), string(tags)+string(silence))
	}
	playing := func(title string) {
		eventually(t, title+" to play", func() bool { return strings.Contains(j.run("ask", "What song is this?").out, title) })
	}
	j.start().says("Play the album Parachutes by cold play", "Playing Parachutes by Coldplay")
	playing("Don't Panic by Coldplay, from Parachutes")
	j.says("next song", "")
	playing("Shiver")
	j.says("pause", "", "Yeh kaun sa gaana hai?", "paused")
	if o := j.run("ask", "Play Bon Jovi"); !strings.Contains(o.out+o.err, "Search youtube.com for it?") || strings.Contains(opened(), "http") {
		t.Errorf("with no yes it gave %+v, and opened %s", o, opened())
	}
}

func weatherService(t *testing.T) string {
	today := time.Now().UTC().Format(time.DateOnly)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"results":[{"name":"Leeds"}],"current":{"temperature_2m":6},"utc_offset_seconds":0,
			"daily":{"temperature_2m_max":[8,9],"temperature_2m_min":[2,3],"weather_code":[61,0],"sunset":["%sT15:52"]}}`, today)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestTheDaysQuestionsNeedNoModel(t *testing.T) {
	t.Parallel()
	rates, _ := kittest.Serve(t, "<Envelope><Cube><Cube time='2027-01-15'><Cube currency='USD' rate='1.25'/></Cube></Cube></Envelope>")
	feed, _ := kittest.Serve(t, "<rss><channel><item><title>Floods ease</title></item>"+
		"<item><title>Owl elected</title><link>https://post.example/owl</link></item></channel></rss>")
	j := newJarvis(t, muted+fmt.Sprintf("news.feeds = [%q]\n[web]\nrates_url = %q\nweather_url = %q\n", feed, rates, weatherService(t)))
	opened := j.opening("")
	j.put("Documents/Jarvis/contacts.vcf", "BEGIN:VCARD\nVERSION:3.0\nFN:Priya Nair\nEMAIL:priya@example.org\nEND:VCARD\n")
	j.start().says(
		"How many grams in half a cup of sugar?", "about 100 grams",
		"How much is 10 euros in dollars?", "12.5 US dollars",
		"What's 3 pm Tokyo in Delhi?", "11:30 AM",
		"days until 14 March", "until",
		"What's the weather?", "Which town do you live in?",
		"Leeds", "6°C",
		"Do I need a coat today?", "warm coat",
		"When is sunset?", "3:52 PM",
		"Write an email to Priya saying I land at six", "priya@example.org",
		"What's the news?", "2. Owl elected",
		"Open the second one", "post.example",
		"What can you do?", "You can say")
	contains(t, opened(), "mailto:priya@example.org?body=I%20land%20at%20six.", "https://post.example/owl")
	j.do(event.OK, "add_event", params("title", "Holiday", "at", "today"))
	contains(t, j.must("ask", "Good morning"), "In Leeds", "Holiday today", "reminder", "Floods ease")
}
