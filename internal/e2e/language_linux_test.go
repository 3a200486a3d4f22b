package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// withEsperanto builds Jarvis as if the files of testdata/eo had been put into the checkout.
func withEsperanto(t *testing.T) string {
	root, _ := filepath.Abs("../..")
	var overlay struct{ Replace map[string]string }
	overlay.Replace = map[string]string{}
	files, _ := filepath.Glob(filepath.Join(root, "internal/e2e/testdata/eo/*/*.toml"))
	for _, file := range files {
		folder, name := filepath.Base(filepath.Dir(file)), filepath.Base(file)
		place := filepath.Join("act", folder, strings.Replace(name, ".toml", ".eo.toml", 1))
		if folder == "lang" {
			place = filepath.Join("internal/base/lang/eo", name)
		}
		overlay.Replace[filepath.Join(root, place)] = file
	}
	dir := t.TempDir()
	data, _ := json.Marshal(overlay)
	os.WriteFile(filepath.Join(dir, "overlay.json"), data, 0o600)
	os.Symlink(filepath.Join(root, "bin/engines"), filepath.Join(dir, "engines"))
	built := filepath.Join(dir, "jarvis")
	out, err := exec.Command("go", "build", "-overlay", filepath.Join(dir, "overlay.json"), "-o", built, root).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return built
}

func TestALanguageIsAddedWithNoGo(t *testing.T) {
	t.Parallel()
	j := newJarvis(t, "[assistant]\nlanguage = \"esperanto\"\n").headless()
	j.launcher = []string{withEsperanto(t)}
	for said, want := range map[string]string{
		"Bonvolu startigu tempilon por dek kvin minutoj": "Tempilo por 15 minutoj.",
		"startigu tempilon":          "Por kiom da tempo?",
		"set a timer for one minute": "Tempilo por 1 minuto.",
		"what is 6 times 7":          "That's 42.", // it has no words for that
	} {
		if got := j.must("ask", "--quiet", said); !strings.Contains(got, want) {
			t.Errorf("%q was answered with %q, want %q", said, got, want)
		}
	}
}
