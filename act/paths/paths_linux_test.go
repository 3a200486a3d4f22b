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
	for _, file := range []string{"asha-2/theirs", "asha/.ssh/config", "asha/docs/mine", "asha/Téléchargements/mine", "asha/Projects/mine",
		"asha/dotfiles/bashrc", "asha/vault/ring", "asha/.config/jarvis/config.toml", "asha/go/bin/tool"} {
		os.MkdirAll(filepath.Dir(filepath.Join(top, file)), 0o755)
		os.WriteFile(filepath.Join(top, file), []byte(filepath.Base(file)), 0o644)
	}
	for link, target := range map[string]string{
		"out": "../asha-2", "docs/keys": "../.ssh", "docs/up": "..", "loop": "loop", ".bashrc": "dotfiles/bashrc", ".gnupg": "vault",
		"docs/later.txt": "../.profile", "docs/away": top + "/asha-2/new",
	} {
		os.Symlink(target, filepath.Join(home, link))
	}
	return Policy{
		Home: home, Named: map[string]string{"downloads": home + "/Téléchargements"},
		Own: []string{home + "/.config/jarvis"}, Programs: []string{home + "/go/bin", ".", "/usr/bin"},
	}
}

func refused(err error) bool { return errors.As(err, new(*act.Refusal)) }

func TestPathsAsPeopleSayThem(t *testing.T) {
	p := house(t)
	for said, want := range map[string]string{
		"~": "~", "~/docs/mine": "~/docs/mine", " docs//./mine ": "~/docs/mine", `"$HOME/नया फ़ोल्डर/a b.txt"`: "~/नया फ़ोल्डर/a b.txt",
		"my Downloads folder": "~/Téléchargements", "~/Downloads/x": "~/Téléchargements/x", "download": "~/Téléchargements",
		"the projects folder": "~/Projects", "my notes": "~/my notes", "docs/up/docs/mine": "~/docs/mine",
	} {
		if got, err := p.Resolve(said, Read); err != nil || got.String() != want {
			t.Errorf("%q is %s (%v), want %s", said, got, err, want)
		}
	}
}

func TestWhatIsRefused(t *testing.T) {
	p := house(t)
	for access, cases := range map[Access]map[string]string{
		Read: {
			"../asha-2/theirs": "[files] folders", "out/theirs": "outside", "/etc/passwd": "system folder", "docs/keys/config": "keys",
			"vault/ring": "keys", "app/.ENV": "keys", "backup/.config/Chromium/x": "profile", ".config/jarvis/config.toml": "own",
		},
		Write: {
			"docs/away": "outside", "docs/later.txt": "start-up", "dotfiles/bashrc": "start-up", ".config/autostart/x": "start-up",
			"app/.git/hooks/pre-commit": "start-up", "go/bin/ls": "PATH", ".local": "keys",
		},
		Remove: {"~": "whole", ".config": "holds", "go": "PATH", ".bashrc": "start-up"},
	} {
		for said, want := range cases {
			if _, err := p.Resolve(said, access); !refused(err) || !strings.Contains(err.Error(), want) {
				t.Errorf("%q with access %d: got %v, want %q", said, access, err, want)
			}
		}
	}
	if link, err := p.Resolve("out", Remove); err != nil || link.Name() != "out" {
		t.Errorf("a link should be removed as itself: %s, %v", link, err)
	}
	p.Folders = []string{"~/../asha-2", "/"}
	if _, err := p.Resolve("out/theirs", Write); err != nil {
		t.Errorf("an added folder: %v", err)
	}
	if _, err := p.Resolve("/etc/passwd", Read); !refused(err) {
		t.Errorf("adding / opened a system folder: %v", err)
	}
}

func TestNoPathReadsWhatIsNotTheUsers(t *testing.T) {
	p := house(t)
	part := rapid.SampledFrom(strings.Fields(".. . ~ docs out keys up loop .ssh .SSH .gnupg vault asha asha-2 .config jarvis"))
	rapid.Check(t, func(t *rapid.T) {
		folder := strings.Join(rapid.SliceOfN(part, 1, 4).Draw(t, "parts"), "/")
		for _, name := range []string{"mine", "theirs", "config", "ring", "config.toml"} {
			if path, err := p.Resolve(folder+"/"+name, Read); err == nil {
				if data, err := path.ReadFile(100); err == nil && string(data) != "mine" {
					t.Fatalf("%s/%s was read", folder, name)
				}
			}
		}
	})
}

func TestNoSpellingOfAProgramIsWritten(t *testing.T) {
	p := house(t)
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[a-zक ]{0,5}(\.txt)?\.(?i:exe|bat|cmd|ps1|vbs|reg|msi|dll|sys|lnk|desktop)[. ]{0,3}/?`).Filter(func(s string) bool {
			return !strings.ContainsAny(s, "ſK") // other letters, which only the regular expression takes for s and k
		}).Draw(t, "name")
		if _, err := p.Resolve("docs/"+name, Write); !refused(err) {
			t.Fatalf("got %v", err)
		}
	})
}

func TestALinkSwappedInAfterTheCheckIsNotFollowed(t *testing.T) {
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

func TestGrants(t *testing.T) {
	p := house(t)
	for dir, want := range map[string]bool{"Projects": true, "docs/new": true, "~": false, "docs/up": false, ".cache/x": false, "Projects/.hidden": false, "go/bin": false, "go": false} {
		if got := p.Grantable(dir); got != want {
			t.Errorf("%s: %v", dir, got)
		}
	}
}
