package paths

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

func TestPathsAreJudgedAsWindowsReadsThem(t *testing.T) {
	home := Real(t.TempDir())
	own, documents := filepath.Join(home, "Jarvis's own folder"), filepath.Join(home, "OneDrive", "Documents")
	for _, dir := range []string{own, documents, filepath.Join(home, "Documents"), filepath.Join(home, ".ssh")} {
		os.MkdirAll(dir, 0o755)
	}
	p := Policy{Home: home, Own: []string{own}, Named: map[string]string{"documents": documents}}
	short := make([]uint16, windows.MAX_PATH)
	windows.GetShortPathName(windows.StringToUTF16Ptr(own), &short[0], windows.MAX_PATH)
	refused := []string{
		strings.ToUpper(own) + `\a.txt`, windows.UTF16ToString(short) + `\a.txt`, own + `.\a.txt`, `.SSH\config`, `run.bat.`, `run.BAT `, `notes.txt:hidden`, `run.bat::$DATA`,
		"NUL", `sub\CON`, "COM1", `C:notes.txt`, `\\?\` + home + `\a.txt`, `\\.\C:`, os.Getenv("SystemRoot") + `\win.ini`, `OneDrive\Documents\PowerShell\a.txt`,
	}
	if exec.Command("cmd", "/c", "mklink", "/J", filepath.Join(home, "door"), own).Run() == nil && Real(filepath.Join(home, "door")) != filepath.Join(home, "door") {
		refused = append(refused, `door\a.txt`)
	} else if _, err := os.Readlink(filepath.Join(home, "door")); err == nil {
		t.Error("a junction was not followed")
	}
	for _, said := range refused {
		if path, err := p.Resolve(said, Write); err == nil {
			t.Errorf("%s may be written, as %s", said, path.Full)
		}
	}
	if checkSpelling(`\\server\share\a.txt`) == nil {
		t.Error("another machine may be asked")
	}
	for said, want := range map[string]string{`Documents\a.txt`: documents + `\a.txt`, "my documents": documents, "notes.txt.": home + `\notes.txt`, `"` + home + `/a b.txt"`: home + `\a b.txt`} {
		if path, err := p.Resolve(said, Read); path.Full != want {
			t.Errorf("%s is %s, %v", said, path.Full, err)
		}
	}
}
