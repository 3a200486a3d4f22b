package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/testbed/paper"
)

// library gives a user some tracks, with a fifth as many events and a tenth as many notes.
func (j *jarvis) library(tracks int) {
	word := func(n int) (word string) {
		for range 3 {
			word, n = word+[]string{"ka", "lo", "mi", "ru", "se", "to", "pa", "ye", "ni", "vo", "lu", "ra", "di", "go", "ze"}[n%15], n/15
		}
		return word
	}
	for i := range tracks {
		artist, title := word(i/50)+" band", word(i)+" "+word(i/7)
		if i < 10 {
			artist = "Coldplay"
		}
		j.put(fmt.Sprintf("Music/%d/%d.mp3", i/10, i), string(paper.ID3("TPE1", artist, "TALB", word(i/10), "TIT2", title, "TCON", "Rock")))
	}
	var events strings.Builder
	for i := range tracks / 5 { // five a day, going back from a month ahead, and one in a hundred repeats
		start := time.Now().Add(30*24*time.Hour - time.Duration(i)*288*time.Minute).UTC().Format("20060102T150405Z")
		repeat := map[bool]string{true: "RRULE:FREQ=YEARLY\n"}[i%100 == 0]
		fmt.Fprintf(&events, "BEGIN:VEVENT\nUID:%d\nSUMMARY:%s\nDTSTART:%s\n%sEND:VEVENT\n", i, word(i), start, repeat)
	}
	j.put("work.ics", "BEGIN:VCALENDAR\n"+events.String()+"END:VCALENDAR\n")
	for i := range tracks / 10 {
		j.put(fmt.Sprintf("Documents/Jarvis/%s %d.md", word(i), i), strings.Repeat(word(i)+" and the "+word(i/3)+" of "+word(7*i)+".\n", 20))
	}
	j.put("Documents/Jarvis/House.md", "The boiler code is 4417.")
	j.put("Documents/Jarvis/Shopping.md", "- tea\n")
}

// BenchmarkLibraries gives the time of each request with 50,000 tracks, 10,000 events and 5,000 notes, over that with a hundredth.
func BenchmarkLibraries(b *testing.B) {
	requests := map[string]string{
		"music": "play Coldplay", "misheard": "play some cold pray", "unknown": "play Nina Simone",
		"events": "what's on my calendar in three weeks",
		"notes":  "what did I note about the boiler", "list": "what's on my shopping list",
	}
	took := map[string][]time.Duration{}
	for _, tracks := range []int{500, 50_000} {
		j := newJarvis(b, muted+"calendar.sources = ['work.ics']")
		j.opening("")
		j.library(tracks)
		j.start()
		began := time.Now()
		j.must("ask", "what time is it")
		b.Logf("%d tracks: a turn while they are indexed takes %v", tracks, time.Since(began))
		for size := int64(-1); ; time.Sleep(3 * time.Second) {
			info, _ := os.Stat(filepath.Join(j.home, "copies/music.db"))
			if _, isWriting := os.Stat(j.home + "/copies/music.db-wal"); info != nil && isWriting != nil && info.Size() == size {
				break
			} else if info != nil {
				size = info.Size()
			}
		}
		b.Logf("%d tracks: indexed within %v; %s", tracks, time.Since(began), j.must("status"))
		for name, request := range requests {
			took[name] = append(took[name], j.medianTurn(request))
		}
		j.must("quit")
	}
	for name, times := range took {
		b.Logf("%s: %v", name, times)
		b.ReportMetric(times[1].Seconds()/times[0].Seconds(), name+"-ratio")
	}
}

// medianTurn times a request from its words to its reply.
func (j *jarvis) medianTurn(request string) time.Duration {
	var times []time.Duration
	for range 11 {
		time.Sleep(300 * time.Millisecond) // the gate lets five actions a second through
		events := j.turn(request)
		for _, e := range events {
			if _, isReply := e.Body.(event.Response); isReply {
				times = append(times, e.Time.Sub(events[0].Time))
			}
		}
	}
	slices.Sort(times)
	return times[len(times)/2]
}
