package music

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/dhowden/tag"
	"golang.org/x/text/unicode/norm"

	"jarvis/act/internal/index"
	"jarvis/act/paths"
	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// field is what a file can be asked for by. If several fit as well, the first counts.
type field int

const (
	playlist field = iota
	artist
	genre
	album
	title
	decade
	order // within its album; it names nothing
)

var (
	sounds    = strings.Fields(".mp3 .flac .ogg .oga .opus .m4a .m4b .aac .wav .wma .aiff .dsf")
	playlists = strings.Fields(".m3u .m3u8 .pls .xspf .wpl")
)

const queueName = "Jarvis queue.m3u"

// library is the Music folder.
type library struct {
	kit   *ability.Kit
	index *index.Index
}

func libraryOf(kit *ability.Kit) *library {
	return ability.Shared(kit, func(kit *ability.Kit) *library {
		l := &library{kit: kit}
		l.index = &index.Index{
			File: func() string { return filepath.Join(kit.Home.Copies(), "music.db") }, Root: l.root, Read: l.describe,
			Wants: func(name string) bool {
				return name != queueName && (slices.Contains(sounds, ending(name)) || isPlaylist(name))
			},
		}
		return l
	})
}

func (l *library) root() string {
	return paths.Real(l.kit.Policy().Place(l.kit.Settings().Music.Folder))
}

func ending(name string) string { return strings.ToLower(filepath.Ext(name)) }

func isPlaylist(name string) bool { return slices.Contains(playlists, ending(name)) }

// describe gives the fields as they are written, and after them once more as they are said.
func (l *library) describe(path string) (string, []string) {
	fields, words := l.fieldsOf(path), []string{aTrack}
	if isPlaylist(path) {
		words = nil
	}
	for _, value := range fields[:order] {
		var said []string
		for _, name := range namesIn(value) {
			words, said = append(append(words, wholeKey(name)), wordKeys(name)...), append(said, spoken.Joined(tokensOf(name)))
		}
		fields = append(fields, strings.Join(said, "|"))
	}
	return strings.Join(words, " "), fields
}

// aTrack stands among the words of each.
const aTrack = "0track"

var trackNumber = regexp.MustCompile(`^\d{1,3}[ ._-]+`)

// fieldsOf takes what the tags lack from the file's name and its folders: "Artist/Album/01 Title", or "Artist - Title".
func (l *library) fieldsOf(path string) []string {
	fields, name := make([]string, order+1), strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if isPlaylist(path) {
		fields[playlist] = name
		return fields
	}
	fields[title] = trackNumber.ReplaceAllString(name, "")
	if inside, err := filepath.Rel(l.root(), filepath.Dir(path)); err == nil && inside != "." {
		folders := strings.Split(inside, string(filepath.Separator))
		fields[artist], fields[album] = folders[max(0, len(folders)-2)], folders[len(folders)-1]
	}
	if by, called, isBoth := strings.Cut(fields[title], " - "); isBoth {
		fields[artist], fields[title] = by, called
	}
	for f, value := range tagsOf(path) {
		fields[f] = cmp.Or(strings.Join(strings.Fields(strings.ToValidUTF8(value, "")), " "), fields[f])
	}
	return fields
}

func tagsOf(path string) (tags map[field]string) {
	defer func() { _ = recover() }() // the library's way with some damaged tags, which are as good as none
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	m, err := tag.ReadFrom(file)
	if err != nil {
		return nil
	}
	disc, _ := m.Disc()
	track, _ := m.Track()
	tags = map[field]string{
		artist: cmp.Or(m.Artist(), m.AlbumArtist()), album: m.Album(), title: m.Title(), genre: m.Genre(),
		order: fmt.Sprintf("%02d%03d", disc, track),
	}
	if m.Year() > 0 {
		tags[decade] = fmt.Sprintf("%02ds", m.Year()%100/10*10)
	}
	return tags
}

var (
	accents      = regexp.MustCompile(`[\x{300}-\x{36f}]`)
	aside        = regexp.MustCompile(`\s*[(\[].*?[)\]]`)
	betweenNames = regexp.MustCompile(`(?i)\s*(?:[;/,]| feat\.? | ft\.? )\s*`)
)

// namesIn gives a tag as people would say it: without "(Remastered)", and each of several artists or genres too.
func namesIn(value string) []string {
	plain := cmp.Or(aside.ReplaceAllString(value, ""), value)
	names := slices.Compact(append([]string{plain}, betweenNames.Split(plain, 5)...))
	return slices.DeleteFunc(names, func(name string) bool { return tokensOf(name) == nil })
}

func tokensOf(name string) []spoken.Token {
	name = accents.ReplaceAllString(norm.NFD.String(strings.ReplaceAll(name, "&", " and ")), "")
	if written := phrasing.Decades[strings.ToLower(name)]; written != "" {
		name = written
	}
	tokens := spoken.Tokenise(spoken.InWords(name)).Tokens
	if len(tokens) > 1 && phrasing.Articles.Has(tokens[0].Word) {
		return tokens[1:]
	}
	return tokens
}

// kindred gives the consonants that are misheard for each other one letter.
var kindred = strings.NewReplacer(
	"a", "", "e", "", "i", "", "o", "", "u", "", "h", "", "w", "",
	"b", "p", "f", "p", "v", "p", "d", "t", "g", "k", "z", "s", "S", "s", "C", "s", "J", "s", "m", "n", "l", "r")

// skeleton is what stays of a name when it is misheard, or its words are run together.
func skeleton(tokens []spoken.Token) string {
	return string(slices.Compact([]rune(kindred.Replace(string(spoken.SoundOf(tokens))))))
}

// The letters at the end keep the index from taking these for English words.
func wholeKey(name string) string { return skeleton(tokensOf(name)) + "0q" }

func wordKeys(name string) (keys []string) {
	for token := range slices.Chunk(tokensOf(name), 1) {
		keys = append(keys, skeleton(token)+"1q")
	}
	return keys
}
