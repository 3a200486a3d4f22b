package apps

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestTheMenuIsReadAsTheDesktopReadsIt(t *testing.T) {
	t.Parallel()
	const flatpak = "Name=Spotify\nExec=/usr/bin/flatpak run --file-forwarding com.spotify.Client @@u %U @@\n"
	user, system := t.TempDir(), t.TempDir()
	for path, lines := range map[string]string{
		system + "/applications/com.spotify.Client.desktop": flatpak + "[Desktop Action x]\nName=Other\nExec=other",
		system + "/applications/kde/paint.desktop":          "Name=Paint; #1\r\nExec=\"/opt/my apps/paint\" --zoom=50%% %F\r\n",
		system + "/applications/removed.desktop":            "Name=Removed\nExec=removed",
		user + "/applications/removed.desktop":              "Name=Removed\nExec=removed\nHidden=true",
		system + "/applications/helper.desktop":             "Name=Helper\nExec=helper\nNoDisplay=true",
		system + "/applications/gone.desktop":               "Name=Gone\nExec=gone\nTryExec=/no/such/program",
	} {
		os.MkdirAll(filepath.Dir(path), 0o755)
		os.WriteFile(path, []byte("[Desktop Entry]\nType=Application\n"+lines), 0o644)
	}
	var got string
	for _, a := range readMenu([]string{user, system}) {
		got += fmt.Sprintf("%s %q\n", a.name, a.command)
	}
	want := `Spotify ["/usr/bin/flatpak" "run" "--file-forwarding" "com.spotify.Client"]
Paint; #1 ["/opt/my apps/paint" "--zoom=50%"]
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
