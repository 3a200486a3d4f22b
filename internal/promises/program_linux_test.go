package promises

import (
	"bytes"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var program = flag.String("program", checkout+"/bin/jarvis", "the Jarvis to test or to record")

// jarvis is the program for a user with an empty home folder, no desktop and no models.
type jarvis struct {
	t        *testing.T
	user     string // the user's home folder
	launcher []string
	env      []string
}

func newJarvis(t *testing.T) *jarvis {
	path, err := filepath.Abs(*program)
	must(t, err)
	if _, err := os.Stat(path); err != nil {
		t.Skip("this test needs bin/jarvis, which ./build.sh makes")
	}
	emptyHub := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(emptyHub.Close)
	j := &jarvis{t: t, user: t.TempDir(), launcher: []string{path}}
	j.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + j.user, "TZ=UTC", "JARVIS_MODELS=" + t.TempDir(), "HF_ENDPOINT=" + emptyHub.URL,
		"DBUS_SESSION_BUS_ADDRESS=unix:path=/nonexistent", "PULSE_SERVER=unix:/nonexistent",
	}
	return j
}

// run returns what a command printed on both of its streams.
func (j *jarvis) run(args ...string) (out, complaint string, err error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(j.t.Context(), j.launcher[0], slices.Concat(j.launcher[1:], args)...)
	cmd.Env, cmd.Stdout, cmd.Stderr = j.env, &stdout, &stderr
	err = cmd.Run()
	return strings.TrimSuffix(stdout.String(), "\n"), stderr.String(), err
}

func (j *jarvis) must(args ...string) string {
	j.t.Helper()
	out, complaint, err := j.run(args...)
	if err != nil {
		j.t.Fatalf("jarvis %q: %v\n%s\n%s", args, err, out, complaint)
	}
	return out
}

// says checks that a command succeeds and prints each of the parts.
func (j *jarvis) says(args []string, parts ...string) {
	j.t.Helper()
	out := j.must(args...)
	for _, part := range parts {
		if !strings.Contains(out, part) {
			j.t.Errorf("jarvis %q printed %q, without %q", args, out, part)
		}
	}
}
