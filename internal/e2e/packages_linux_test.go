package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarvis/installer/models"
	"jarvis/internal/testbed/desk"
)

func sh(t *testing.T, command ...string) string {
	t.Helper()
	o := capture(t, exec.Command(command[0], command[1:]...))
	if o.code != 0 {
		t.Fatalf("%q: %+v", command, o)
	}
	return o.out
}

func packaged(t *testing.T, pattern string) string {
	inSuite(t, "packages")
	found, _ := filepath.Glob(inCheckout("dist", pattern))
	if len(found) != 1 {
		t.Fatalf("dist has %q for %s", found, pattern)
	}
	return found[0]
}

func (j *jarvis) takesASpokenCommand() {
	j.start().speakInto(talkKey, utterance(j.t, "Set a timer for ten minutes."))
	j.expectTool("set_timer")
	contains(j.t, j.must("doctor"), "ok    engines", "ok    voice")
	j.must("quit")
}

func TestPackagesHaveTheirSumsAndLicences(t *testing.T) {
	sh(t, "env", "--chdir", filepath.Dir(packaged(t, "SHA256SUMS")), "sha256sum", "--check", "SHA256SUMS")
	contains(t, sh(t, "tar", "-tzf", packaged(t, "*linux*.tar.gz")),
		"THIRD-PARTY.txt", "licences/onnx/LICENSE", "licences/silero/LICENSE", "libwhisper1/copyright")
	list := sh(t, "python3", "-m", "zipfile", "-l", packaged(t, "*.zip"))
	if strings.Contains(list, ".dll") || !strings.Contains(list, "jarvisw.exe") {
		t.Errorf("the zip has %s", list)
	}
}

func TestPackageTheTarballRunsFromAnyFolderWithTheCheckoutGone(t *testing.T) {
	archive, j := packaged(t, "*linux*.tar.gz"), newJarvis(t, "")
	folder := filepath.Join(j.home, "my programs")
	os.Mkdir(folder, 0o755)
	sh(t, "tar", "-xzf", archive, "-C", folder)
	j.launcher = []string{
		"bwrap", "--dev-bind", "/", "/", "--tmpfs", inCheckout(), "--chdir", "/", "--die-with-parent",
		filepath.Join(folder, "jarvis", "jarvis"),
	}
	j.takesASpokenCommand()
}

func TestPackageTheDebInstallsOnACleanDebian(t *testing.T) {
	deb, j := packaged(t, "*.deb"), newJarvis(t, "")
	root := filepath.Join(t.TempDir(), "debian")
	remove := desk.AsRoot("rm", "-rf", "--one-file-system", root)
	t.Cleanup(func() { exec.Command(remove[0], remove[1:]...).Run() })
	const install = `cp -a "$1" "$0"; cp "$2" "$0/jarvis.deb"
		DEBIAN_FRONTEND=noninteractive chroot "$0" apt-get -qq install -y --no-install-recommends /jarvis.deb`
	sh(t, desk.AsRoot("sh", "-ec", install, root, desk.Bare.Root(), deb)...)
	contains(t, sh(t, "cat", root+"/usr/share/applications/local.jarvis.Jarvis.desktop"), `Exec="/usr/bin/jarvis"`)
	cache, _ := models.Open()
	j.launcher = []string{
		"bwrap", "--bind", root, "/", "--dev", "/dev", "--proc", "/proc", "--bind", "/tmp", "/tmp", "--bind", cache.Dir, cache.Dir,
		"--chdir", "/", "--die-with-parent", "/usr/bin/jarvis",
	}
	j.takesASpokenCommand()
}

// usersEnv lacks what the build has set for the compiler.
func usersEnv() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "CGO_") || strings.HasPrefix(entry, "GOFLAGS=")
	})
}

func TestPackageACloneBuildsAndRuns(t *testing.T) {
	inSuite(t, "packages")
	clone, j := filepath.Join(t.TempDir(), "clone"), newJarvis(t, "")
	sh(t, "git", "clone", "--quiet", "file://"+inCheckout(), clone)
	build := exec.Command(filepath.Join(clone, "build.sh"))
	build.Env = append(usersEnv(), "JARVIS_ENGINES="+inCheckout("bin", "engines"))
	if o := capture(t, build); o.code != 0 {
		t.Fatalf("%+v", o)
	}
	j.launcher = []string{"env", "--chdir=/", filepath.Join(clone, "bin", "jarvis")}
	j.takesASpokenCommand()
}

func TestBuildPS1PassesArgumentsAndTheExitStatus(t *testing.T) {
	if _, err := exec.LookPath("pwsh"); err != nil {
		t.Skip("this test needs pwsh")
	}
	const lines = `./build.ps1 run do calculate '{"expression": "6 * 7"}'; ./build.ps1 nonsense; exit $LASTEXITCODE`
	script := exec.Command("pwsh", "-NoProfile", "-Command", lines)
	script.Dir = inCheckout()
	script.Env = append(usersEnv(), "JARVIS_HOME="+t.TempDir(), "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
	o := capture(t, script)
	if o.code != 2 || !strings.Contains(o.out, "42") {
		t.Errorf("%+v", o)
	}
}
