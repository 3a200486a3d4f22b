package music

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarvis/internal/testbed/kittest"
	"jarvis/internal/testbed/paper"
)

func withMusic(t *testing.T) *kittest.Home {
	h := kittest.New(t)
	for name, tags := range map[string][]string{
		"q1.mp3": {"Queen", "A Night at the Opera", "Bohemian Rhapsody (Remastered 2011)", "Rock", "11", "1975"},
		"q2.mp3": {"Queen", "A Night at the Opera", "Love of My Life", "Rock", "9", "1975"},
		"c.mp3":  {"Coldplay", "Parachutes", "Yellow", "Alternative Rock", "5", "2000"},
		"b.mp3":  {"Beyoncé feat. Jay-Z", "Dangerously in Love", "Crazy in Love", "R&B", "1", "2003"},
		"s.mp3":  {"Ben E. King", "Don't Play That Song", "Stand by Me", "Soul", "7", "1961"},
		"z.mp3":  {"Led Zeppelin", "IV", "Yellow", "Hard Rock", "1", "1981"},
		"a.mp3":  {"अरिजीत सिंह", "Aashiqui 2", "Tum Hi Ho", "Filmi", "1", "2013"},
	} {
		file := paper.ID3("TPE1", tags[0], "TALB", tags[1], "TIT2", tags[2], "TCON", tags[3], "TRCK", tags[4], "TDRC", tags[5])
		h.Put("Music/"+name, string(file))
	}
	h.Put("Music/Miles Davis/Kind of Blue/01 So What.flac", "no tags")
	h.Put("Music/Workout.m3u", "q1.mp3\n")
	return h
}

// queued gives the names of the files that the player has been handed last.
func queued(h *kittest.Home) (names []string) {
	files := h.Opened[len(h.Opened)-1:]
	if text, _ := os.ReadFile(files[0]); filepath.Base(files[0]) == queueName {
		files = strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
	}
	for _, file := range files {
		names = append(names, filepath.Base(file))
	}
	return names
}

func TestMusicIsFoundByAnyOfItsNamesAlsoMisheard(t *testing.T) {
	t.Parallel()
	h := withMusic(t)
	for query, want := range map[string]string{
		"the album A Night at the Opera": "q2.mp3 q1.mp3", "bohemian raphsody": "q1.mp3", "cold play": "c.mp3",
		"some songs by led zepplin": "z.mp3",
		"Yellow by Coldplay":        "c.mp3", "Led Zeppelin's Yellow": "z.mp3", "Stand by Me": "s.mp3", "Beyonce": "b.mp3", "Jay Z": "b.mp3",
		"some R and B": "b.mp3", "soul music": "s.mp3", "80s music": "z.mp3", "my workout playlist": "Workout.m3u", "zeppelin": "z.mp3",
		"cold pray": "c.mp3", "Niles Davis": "01 So What.flac", "red zeppelin": "z.mp3", "Kyles Davis": "01 So What.flac",
		"Arijit Singh ke gaane": "a.mp3", "Miles Davis": "01 So What.flac", "so what": "01 So What.flac",
	} {
		h.Opened = []string{"nothing"}
		h.Call("play_music", "query", query)
		if got := strings.Join(queued(h), " "); got != want {
			t.Errorf("%q plays %s", query, got)
		}
	}
	if h.Call("play_music", "query", "some music").Succeeds("your music"); len(queued(h)) != 8 {
		t.Errorf("all of it is %v", queued(h))
	}
}

func TestWhatIsNotThereIsSearchedForOnlyAfterAYes(t *testing.T) {
	t.Parallel()
	h := withMusic(t)
	h.Settings.Music.SearchURL = "https://tunes.example/find?q=%s"
	h.Call("play_music", "query", "Yellow by Queen").IsDeclined("Search tunes.example")
	h.Allow("play_music", "query", "Simon & Garfunkel").Succeeds()
	if len(h.Opened) != 1 || h.Opened[0] != "https://tunes.example/find?q=Simon%20%26%20Garfunkel" {
		t.Errorf("opened %q", h.Opened)
	}
}
