package lang

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
)

// shelf is one package's replies, with the source that uses them on any system.
type shelf struct {
	dir               string
	english, hinglish map[string]*i18n.Message
	source            string
}

// shelves finds every book of the checkout, so that a new one is tested without being listed.
func shelves(t *testing.T) []shelf {
	all := []shelf{readShelf(t, ".", inFolder("replies"))}
	const root = "../../.."
	filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			t.Fatal(err)
		}
		if path != root && entry.IsDir() && (entry.Name()[0] == '.' || slices.Contains([]string{"bin", "dist", "testdata"}, entry.Name())) {
			return fs.SkipDir
		}
		if entry.Name() == "replies.en.toml" {
			all = append(all, readShelf(t, filepath.Dir(path), beside("replies")))
		}
		return nil
	})
	if len(all) < 10 {
		t.Fatalf("only %d books were found", len(all))
	}
	return all
}

func readShelf(t *testing.T, dir string, path func(tag string) string) shelf {
	messages := func(l *Language) map[string]*i18n.Message {
		text, _ := os.ReadFile(filepath.Join(dir, path(l.Tag)))
		file, err := i18n.ParseMessageFileBytes(text, l.Tag+".toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			t.Fatalf("%s, %s: %v", dir, l.Name, err)
		}
		byID := map[string]*i18n.Message{}
		for _, m := range file.Messages {
			byID[m.ID] = m
		}
		return byID
	}
	s := shelf{dir: dir, english: messages(English), hinglish: messages(hinglish)}
	files, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, file := range files {
		if !strings.HasSuffix(file, "_test.go") {
			text, _ := os.ReadFile(file)
			s.source += string(text)
		}
	}
	return s
}

var argument = regexp.MustCompile(`\{\{[^}]*?\.(\w+)[^}]*\}\}`)

func argumentsOf(m *i18n.Message) (names []string) {
	for _, found := range argument.FindAllStringSubmatch(m.One+m.Other, -1) {
		names = append(names, found[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestEveryReplyExistsInHinglish(t *testing.T) {
	t.Parallel()
	for _, s := range shelves(t) {
		for id, english := range s.english {
			m := s.hinglish[id]
			switch {
			case m == nil || m.Other == "":
				t.Errorf("%s: %s has no Hinglish", s.dir, id)
			case !slices.Equal(argumentsOf(m), argumentsOf(english)):
				t.Errorf("%s: %s has %v in English and %v in Hinglish", s.dir, id, argumentsOf(english), argumentsOf(m))
			case english.One != "" && m.One == "":
				t.Errorf("%s: %s has no singular in Hinglish", s.dir, id)
			}
		}
		for id := range s.hinglish {
			if s.english[id] == nil {
				t.Errorf("%s: %s has no English", s.dir, id)
			}
		}
	}
}

// use matches replies.Say("id"), and replies.Say("prefix" + more).
var use = regexp.MustCompile(`replies\.(Say|Ask)\("([^"]+)"( ?\+)?`)

func TestTheCodeAndItsBookAgree(t *testing.T) {
	t.Parallel()
	var everySource string // a message may be completed by another package
	for _, s := range shelves(t) {
		everySource += s.source
	}
	for _, s := range shelves(t) {
		used := map[string]bool{}
		for _, found := range use.FindAllStringSubmatch(s.source, -1) {
			asks, name, isPrefix := found[1] == "Ask", found[2], found[3] != ""
			exists := false
			for id, m := range s.english {
				if id != name && (!isPrefix || !strings.HasPrefix(id, name)) {
					continue
				}
				used[id], exists = true, true
				if !asks && !isPrefix && strings.HasSuffix(m.Other, "?") {
					t.Errorf("%s: %s is a question, and needs Ask", s.dir, id)
				}
			}
			if !exists {
				t.Errorf("%s: there is no reply %s", s.dir, name)
			}
		}
		for id, m := range s.english {
			if !used[id] {
				t.Errorf("%s: nothing says %s", s.dir, id)
			}
			for _, name := range argumentsOf(m) {
				if name != "count" && name != "cause" && !strings.Contains(everySource, `("`+name+`"`) {
					t.Errorf("%s: nothing gives %s its %s", s.dir, id, name)
				}
			}
		}
	}
}
