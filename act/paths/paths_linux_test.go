package paths

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jarvis/act"
	"jarvis/internal/base/lang"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	m.Run()
}

// house is a home folder with a neighbour, secrets, and links that lead to both. Each file holds its own name.
func house(t *testing.T) Policy {
	top := Real(t.TempDir())
	home := filepath.Join(top, "asha")
	files := []string{
		"../asha-2/theirs", ".ssh/config", "docs/mine", "Téléchargements/mine", "Projects/mine",
		"dotfiles/bashrc", "vault/ring", ".config/jarvis/config.toml", "go/bin/tool",
	}
	for _, file := range files {
		os.MkdirAll(filepath.Dir(filepath.Join(home, file)), 0o755)
		os.WriteFile(filepath.Join(home, file), []byte(filepath.Base(file)), 0o644)
	}
	links := map[string]string{
		"out":            "../asha-2",
		"loop":           "loop",
		".bashrc":        "dotfiles/bashrc",
		".gnupg":         "vault",
		"docs/keys":      "../.ssh",
		"docs/up":        "..",
		"docs/later.txt": "../.profile",
		"docs/away":      top + "/asha-2/new",
	}
	for link, target := range links {
		os.Symlink(target, filepath.Join(home, link))
	}
	return Policy{
		Home:     home,
		Named:    map[string]string{"downloads": home + "/Téléchargements"},
		Own:      []string{home + "/.config/jarvis"},
		Programs: []string{home + "/go/bin", ".", "/usr/bin"},
	}
}

func refused(err error) bool { return errors.As(err, new(*act.Refusal)) }

func checkResolves(t *testing.T, p Policy, wants map[string]string) {
	t.Helper()
	for said, want := range wants {
		got, err := p.Resolve(said, Read)
		if err != nil || got.String() != want {
			t.Errorf("%q is %s (%v), want %s", said, got, err, want)
		}
	}
}

func TestPathsAsPeopleSayThem(t *testing.T) {
	t.Parallel()
	checkResolves(t, house(t), map[string]string{
		`"$HOME/नया फ़ोल्डर/a b.txt"`: "~/नया फ़ोल्डर/a b.txt",

		"~":                   "~",
		"~/docs/mine":         "~/docs/mine",
		" docs//./mine ":      "~/docs/mine",
		"my Downloads folder": "~/Téléchargements",
		"~/Downloads/x":       "~/Téléchargements/x",
		"download":            "~/Téléchargements",
		"the projects folder": "~/Projects",
		"my notes":            "~/my notes",
		"docs/up/docs/mine":   "~/docs/mine",
	})
}

func TestAFolderThatHasMovedCountsUnlessTheFileIsStillInTheOldOne(t *testing.T) {
	t.Parallel()
	p := house(t)
	p.Named["docs"] = p.Home + "/Projects"
	checkResolves(t, p, map[string]string{"docs": "~/Projects", "docs/new": "~/Projects/new", "docs/mine": "~/docs/mine"})
}

func TestWhatIsRefused(t *testing.T) {
	t.Parallel()
	p := house(t)
	reasons := map[Access]map[string]string{
		Read: {
			"../asha-2/theirs":           "[files] folders",
			"out/theirs":                 "outside",
			"/etc/passwd":                "system folder",
			"docs/keys/config":           "keys",
			"vault/ring":                 "keys",
			"app/.ENV":                   "keys",
			"backup/.config/Chromium/x":  "profile",
			".config/jarvis/config.toml": "own",
		},
		Write: {
			"docs/away":                 "outside",
			"docs/later.txt":            "start-up",
			"dotfiles/bashrc":           "start-up",
			".config/autostart/x":       "start-up",
			"app/.git/hooks/pre-commit": "start-up",
			"go/bin/ls":                 "PATH",
			".local":                    "keys",
		},
		Remove: {"~": "whole", ".config": "holds", "go": "PATH", ".bashrc": "start-up"},
	}
	for access, cases := range reasons {
		for said, want := range cases {
			_, err := p.Resolve(said, access)
			if !refused(err) || !strings.Contains(err.Error(), want) {
				t.Errorf("%q with access %d: got %v, want %q", said, access, err, want)
			}
		}
	}
}

func TestARefusalNamesThePathInEitherLanguage(t *testing.T) {
	t.Parallel()
	_, err := house(t).Resolve("docs/keys/config", Read)
	wants := map[string]string{
		"en":      "~/.ssh/config may hold keys, passwords or a browser's profile, which are never touched",
		"hi-Latn": "~/.ssh/config mein keys, password ya browser ki profile ho sakti hai, aur unhe main kabhi nahi chhooti",
	}
	for tag, want := range wants {
		if got := lang.Explain(err).In(lang.Named(tag)); got != want {
			t.Errorf("in %s: %q", tag, got)
		}
	}
}

func TestALinkIsRemovedAsItself(t *testing.T) {
	t.Parallel()
	link, err := house(t).Resolve("out", Remove)
	if err != nil || link.Name() != "out" {
		t.Errorf("got %s, %v", link, err)
	}
}

func TestTheSettingsAddAnyFolderButTheSystems(t *testing.T) {
	t.Parallel()
	p := house(t)
	p.Folders = []string{"~/../asha-2", "/"}
	if _, err := p.Resolve("out/theirs", Write); err != nil {
		t.Errorf("an added folder: %v", err)
	}
	if _, err := p.Resolve("/etc/passwd", Read); !refused(err) {
		t.Errorf("adding / opened a system folder: %v", err)
	}
}

func TestAHomeInASystemFolderIsTheUsersUnlessItIsTheTop(t *testing.T) {
	t.Parallel()
	if inSystem("/var/lib/asha/notes", "/var/lib/asha") {
		t.Error("the home folder was taken for the system's")
	}
	if !inSystem("/var/lib/other", "/var/lib/asha") || !inSystem("/etc/hosts", "/") {
		t.Error("a system folder was taken for the user's")
	}
}

func TestNoPathReadsWhatIsNotTheUsers(t *testing.T) {
	t.Parallel()
	p := house(t)
	part := rapid.SampledFrom(strings.Fields(".. . ~ docs out keys up loop .ssh .SSH .gnupg vault asha asha-2 .config jarvis"))
	rapid.Check(t, func(t *rapid.T) {
		folder := strings.Join(rapid.SliceOfN(part, 1, 4).Draw(t, "parts"), "/")
		for _, name := range []string{"mine", "theirs", "config", "ring", "config.toml"} {
			path, err := p.Resolve(folder+"/"+name, Read)
			if err != nil {
				continue
			}
			data, err := path.ReadFile(100)
			if err == nil && string(data) != "mine" {
				t.Fatalf("%s/%s was read", folder, name)
			}
		}
	})
}

func TestNoSpellingOfAProgramIsWritten(t *testing.T) {
	t.Parallel()
	p := house(t)
	const spellings = `[a-zक ]{0,5}(\.txt)?\.(?i:exe|bat|cmd|ps1|vbs|reg|msi|dll|sys|lnk|desktop)[. ]{0,3}/?`
	names := rapid.StringMatching(spellings).Filter(func(name string) bool {
		return !strings.ContainsAny(name, "\u017f\u212a") // other letters, which only the regular expression takes for s and k
	})
	rapid.Check(t, func(t *rapid.T) {
		if _, err := p.Resolve("docs/"+names.Draw(t, "name"), Write); !refused(err) {
			t.Fatalf("got %v", err)
		}
	})
}

func TestALinkSwappedInAfterTheCheckIsNotFollowed(t *testing.T) {
	t.Parallel()
	for swapped, target := range map[string]string{"safe": ".ssh", "safe/config": "../.ssh/config"} {
		p := house(t)
		os.Mkdir(p.Home+"/safe", 0o755)
		path, err := p.Resolve("safe/config", Read)
		if err != nil {
			t.Fatal(err)
		}
		os.Remove(filepath.Join(p.Home, swapped))
		os.Symlink(target, filepath.Join(p.Home, swapped))
		if data, err := path.ReadFile(100); err == nil {
			t.Errorf("with %s swapped, read %q", swapped, data)
		}
	}
}

func TestOnlyAnOrdinaryFolderCanBeGranted(t *testing.T) {
	t.Parallel()
	p := house(t)
	folders := map[bool][]string{
		true:  {"Projects", "docs/new"},
		false: {"~", "docs/up", ".cache/x", "Projects/.hidden", "go/bin", "go"},
	}
	for want, dirs := range folders {
		for _, dir := range dirs {
			if got := p.Grantable(dir); got != want {
				t.Errorf("%s: %v", dir, got)
			}
		}
	}
}
