package code

import (
	"slices"
	"strings"
	"testing"

	"jarvis/act/code/sandbox"
	"jarvis/act/paths"
	"jarvis/internal/testbed/tooltest"
)

func TestAProjectsEnvironmentMustRestOnAPythonThatShowsNothingPrivate(t *testing.T) {
	t.Parallel()
	home, installed := tooltest.NewFolder(t), tooltest.NewFolder(t)
	installed.Put("lib/python3.12/os.py", "")
	home.Put("lib/python3.12/os.py", "")
	bases := map[string]string{
		"good/.venv":    installed.Path("bin"),
		"prying/venv":   home.Dir,
		"false/env":     home.Path("documents/taxes"),
		"relative/venv": ".",
		".venv":         installed.Path("bin"), // the home folder is no project
	}
	for dir, base := range bases {
		home.Put(dir+"/pyvenv.cfg", "version = 3.12\r\nhome = "+base+"\r\n")
	}
	policy := paths.Policy{Home: home.Dir}

	want := environment{dir: home.Path("good/.venv"), base: installed.Dir}
	for _, dir := range []string{"good", "good/src/deep"} {
		if got, _ := projectEnvironment(policy, home.Path(dir)); got != want {
			t.Errorf("%s: got %+v, want %+v", dir, got, want)
		}
	}
	for _, dir := range []string{"prying", "false", "relative", "plain"} {
		if got, found := projectEnvironment(policy, home.Path(dir)); found {
			t.Errorf("%s: got %+v", dir, got)
		}
	}
}

func TestPipTakesOnlyWheelsAndGetsOnlyItsOwnSettings(t *testing.T) {
	t.Setenv("PIP_CERT", "ours.crt")
	t.Setenv("PIP_NO_BINARY", ":all:")
	job := environment{dir: "pip", base: "python"}.installing(sandbox.Job{}, "teapot", "libraries")
	if line := strings.Join(job.Command, " "); !strings.HasSuffix(line, "--only-binary=:all: --upgrade --target libraries -- teapot") {
		t.Errorf("it runs %s", line)
	}
	if !job.Network || !slices.Equal(job.Write, []string{"libraries"}) || !slices.Contains(job.Read, "ours.crt") {
		t.Errorf("network: %v, writing %q, reading %q", job.Network, job.Write, job.Read)
	}
	if !slices.Contains(job.Env, "PIP_CERT=ours.crt") || slices.Contains(job.Env, "PIP_NO_BINARY=:all:") {
		t.Error("pip should get PIP_CERT, and not PIP_NO_BINARY")
	}
}
