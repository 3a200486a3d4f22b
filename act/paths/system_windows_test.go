package paths

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

// house is a home folder whose documents OneDrive has moved.
func house(t *testing.T) (p Policy, own string) {
	home := Real(t.TempDir())
	own = filepath.Join(home, "Jarvis's own folder")
	documents := filepath.Join(home, "OneDrive", "Documents")
	for _, dir := range []string{own, documents, filepath.Join(home, "Documents"), filepath.Join(home, ".ssh")} {
		os.MkdirAll(dir, 0o755)
	}
	return Policy{Home: home, Own: []string{own}, Named: map[string]string{"documents": documents}}, own
}

func shortName(path string) string {
	short := make([]uint16, windows.MAX_PATH)
	windows.GetShortPathName(windows.StringToUTF16Ptr(path), &short[0], windows.MAX_PATH)
	return windows.UTF16ToString(short)
}

func TestPathsAreJudgedAsWindowsReadsThem(t *testing.T) {
	t.Parallel()
	p, own := house(t)
	refused := []string{
		strings.ToUpper(own) + `\a.txt`, shortName(own) + `\a.txt`, own + `.\a.txt`, `.SSH\config`,
		`run.bat.`, `run.BAT `, `notes.txt:hidden`, `run.bat::$DATA`,
		"NUL", `sub\CON`, "COM1", `C:notes.txt`, `\\?\` + p.Home + `\a.txt`, `\\.\C:`,
		os.Getenv("SystemRoot") + `\win.ini`, `OneDrive\Documents\PowerShell\a.txt`,
	}
	for _, said := range refused {
		if path, err := p.Resolve(said, Write); err == nil {
			t.Errorf("%s may be written, as %s", said, path.Full)
		}
	}
	if checkSpelling(`\\server\share\a.txt`) == nil {
		t.Error("another machine may be asked")
	}
}

func TestAJunctionIsFollowed(t *testing.T) {
	t.Parallel()
	p, own := house(t)
	door := filepath.Join(p.Home, "door")
	exec.Command("cmd", "/c", "mklink", "/J", door, own).Run()
	_, notALink := os.Readlink(door)
	if notALink != nil && Real(door) == door {
		t.Skip("no junction can be made here")
	}
	if path, err := p.Resolve(`door\a.txt`, Write); err == nil {
		t.Errorf("it may be written, as %s", path.Full)
	}
}

func TestPathsAsPeopleSayThem(t *testing.T) {
	t.Parallel()
	p, _ := house(t)
	documents := p.Named["documents"]
	wants := map[string]string{
		`Documents\a.txt`:          documents + `\a.txt`,
		"my documents":             documents,
		"notes.txt.":               p.Home + `\notes.txt`,
		`"` + p.Home + `/a b.txt"`: p.Home + `\a b.txt`,
	}
	for said, want := range wants {
		if path, err := p.Resolve(said, Read); path.Full != want {
			t.Errorf("%s is %s, %v", said, path.Full, err)
		}
	}
}
