package code

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"

	"jarvis/act/code/sandbox"
	"jarvis/act/paths"
	"jarvis/internal/base/child"
	"jarvis/internal/base/textfile"
)

var (
	// environmentNames are what projects call their virtual environments.
	environmentNames = []string{".venv", "venv", "env"}
	homeLine         = regexp.MustCompile(`(?m)^home *= *(.+?)\s*$`)
)

// environment is a virtual environment, with the installation that it rests on.
type environment struct{ dir, base string }

func (e environment) program() string {
	if runtime.GOOS == "windows" {
		return filepath.Join(e.dir, "Scripts", "python.exe")
	}
	return filepath.Join(e.dir, "bin", "python")
}

// running makes a job run this environment's Python, with UTF-8 text and unbuffered output, so that a job that is ended
// has still said what it had to say.
func (e environment) running(job sandbox.Job, args ...string) sandbox.Job {
	job.Command = append([]string{e.program(), "-B", "-s", "-u", "-X", "utf8"}, args...)
	job.Read = append(job.Read, e.base, e.dir)
	// OpenBLAS's buffers for many threads would eat the memory limit.
	job.Env = append(job.Env, "OPENBLAS_NUM_THREADS=1", "MPLBACKEND=Agg")
	return job
}

func (p python) libraries(e environment) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(e.dir, "Lib", "site-packages")
	}
	return filepath.Join(e.dir, "lib", "python"+p.Version, "site-packages")
}

// ensure returns one of Jarvis's own environments, making it with these options of venv if need be.
func (p python) ensure(ctx context.Context, dir string, options ...string) (environment, error) {
	e := environment{dir: dir, base: p.Prefix}
	stamp := filepath.Join(dir, "made-with") // written last, so a half-made environment has none
	madeWith, _ := os.ReadFile(stamp)
	if string(madeWith) == p.Program {
		return e, nil
	}
	args := append([]string{"-I", "-m", "venv", "--clear", dir}, options...)
	if _, err := child.Output(ctx, exec.Command(p.Program, args...)); err != nil {
		return e, replies.Say("python.no_environment").Because(err).Err()
	}
	return e, os.WriteFile(stamp, []byte(p.Program), 0o600)
}

// projectEnvironment looks in the script's folder, and in those above it as long as they could belong to the same project.
func projectEnvironment(policy paths.Policy, dir string) (environment, bool) {
	for ; policy.Grantable(dir); dir = filepath.Dir(dir) {
		for _, name := range environmentNames {
			place, err := policy.Resolve(filepath.Join(dir, name), paths.Read)
			if err != nil || filepath.Dir(place.Full) != dir {
				continue
			}
			e, found := environmentIn(place.Full)
			if found && !policy.Exposes(e.base) {
				return e, true
			}
		}
	}
	return environment{}, false
}

// environmentIn reads a project's virtual environment without running anything of it. Since anyone may have written its
// pyvenv.cfg, what that names as its base must really be a Python.
func environmentIn(dir string) (environment, bool) {
	config, _ := textfile.Read(filepath.Join(dir, "pyvenv.cfg"))
	match := homeLine.FindSubmatch(config)
	if match == nil {
		return environment{}, false
	}
	home := string(match[1])
	for _, base := range []string{home, filepath.Dir(home)} {
		if filepath.IsAbs(base) && isInstallation(base) {
			return environment{dir: dir, base: base}, true
		}
	}
	return environment{}, false
}

// isInstallation looks for the standard library, where either Windows or Unix has it.
func isInstallation(dir string) bool {
	if _, err := os.Stat(filepath.Join(dir, "Lib", "os.py")); err == nil {
		return true
	}
	matches, _ := filepath.Glob(filepath.Join(dir, "lib*", "python3*", "os.py"))
	return len(matches) > 0
}

// ignoresModes is run by Python at its start. From 3.12.4, a folder that is made with the mode 0o700, as every temporary
// one is, gets an access list of its own on Windows, which shuts the AppContainer out.
const ignoresModes = `import os
_mkdir = os.mkdir
os.mkdir = lambda path, mode=0o777, **options: _mkdir(path, **options)
`

// withUsableTemporaryFolders has a job's Python run that, from a folder of Jarvis's own.
func withUsableTemporaryFolders(job sandbox.Job, dir string) (sandbox.Job, error) {
	job.Read = append(job.Read, dir)
	job.Env = append(job.Env, "PYTHONPATH="+dir)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return job, err
	}
	return job, os.WriteFile(filepath.Join(dir, "sitecustomize.py"), []byte(ignoresModes), 0o600)
}
