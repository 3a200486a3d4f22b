package e2e

import (
	"archive/zip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shirou/gopsutil/v4/process"

	"jarvis/internal/base/event"
)

// newCoder names the real Python in the settings, since a version manager's shim would look for it in the test's empty home.
func newCoder(t *testing.T, settings string) *jarvis {
	out, err := exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "true").CombinedOutput()
	if err != nil {
		t.Skipf("bubblewrap is blocked on this machine; `jarvis doctor` has the remedy: %s", out)
	}
	python, _ := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	return newJarvis(t, fmt.Sprintf("[code]\npython = %q\n%s", python, settings))
}

func (j *jarvis) python(want event.Status, code string) string {
	j.t.Helper()
	return j.do(want, "--yes", "run_python_code", params("code", code))
}

func running(marker string) bool {
	all, _ := process.Processes()
	for _, p := range all {
		line, _ := p.Cmdline()
		if line == marker {
			return true
		}
	}
	return false
}

func TestCodeSeesNothingOfTheUsers(t *testing.T) {
	t.Parallel()
	j := newCoder(t, "").headless()
	j.put("diary.txt", "private")
	j.env = append(j.env, "MY_TOKEN=private")
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	j.do(event.Denied, "run_python_code", params("code", "print(1)"))
	printed := j.python(event.OK, "import sys\nprint('नमस्ते', 6*7)\nprint('careful', file=sys.stderr)")
	contains(t, printed, "नमस्ते 42\n[stderr]\ncareful")
	contains(t, j.python(event.Failed, "x = 1\nx / 0"), "line 2", "x / 0", "ZeroDivisionError")
	environment := j.python(event.OK, "import os; print(os.environ)")
	if strings.Contains(environment, "private") || strings.Contains(environment, "DISPLAY") {
		t.Errorf("it saw %s", environment)
	}
	for code, want := range map[string]string{
		"open('" + j.file("diary.txt") + "')":                          "FileNotFoundError",
		"open('" + j.home + "/run/token', 'w')":                        "Error",
		"import sys; open(sys.prefix + '/x', 'w')":                     "Read-only",
		"import urllib.request as u; u.urlopen('" + server.URL + "')":  "refused",
		"import os; os.listdir('/tmp/.X11-unix')":                      "FileNotFoundError",
		"x = bytearray(2 << 30)":                                       "MemoryError",
		"while True: print('x' * 9999)":                                "printing without end",
		"import os, time\nfor _ in range(7): os.fork()\ntime.sleep(9)": "more than 64 processes",
		"import no_such_library":                                       "install_python_library",
	} {
		contains(t, j.python(event.Failed, code), want)
	}
}

func TestEndlessCodeAndItsChildrenAreEnded(t *testing.T) {
	t.Parallel()
	const forever = "import subprocess\nsubprocess.Popen(['sleep', '7654'], start_new_session=True)\nprint('started')\nwhile True: pass"
	j := newCoder(t, "timeout_seconds = 2").headless()
	contains(t, j.python(event.Failed, forever), "time limit of 2s", "started")
	contains(t, j.python(event.Failed, "input()"), "gets no input")
	eventually(t, "the child to end", func() bool { return !running("sleep 7654") })

	j = newCoder(t, "timeout_seconds = 600\n[speak]\nvoice = 'system'")
	j.start()
	for name, stop := range map[string]func(){
		"the command": func() { j.must("stop") },
		"the key":     func() { on(t, "xdotool", "key", talkKey) },
		"the corner":  func() { on(t, "xdotool", "mousemove", "0", "0") },
	} {
		run := background(t, j.command("do", "--yes", "run_python_code", params("code", forever)))
		eventually(t, "the child to start", func() bool { return running("sleep 7654") })
		stop()
		eventually(t, name+" to end the child", func() bool { return !running("sleep 7654") })
		if run.Err() == nil {
			t.Errorf("stopped by %s, the command succeeded", name)
		}
		if name == "the corner" {
			contains(t, j.do(event.Denied, "press_key", params("key", "a")), "emergency stop")
		}
		on(t, "xdotool", "mousemove", "640", "400")
		j.must("stop")
	}
	contains(t, j.python(event.OK, "print('next')"), "next")
}

func TestAScriptWorksInItsOwnFolderAndEnvironment(t *testing.T) {
	t.Parallel()
	j := newCoder(t, "").headless()
	if out, err := exec.Command("python3", "-m", "venv", "--without-pip", j.file("my project/.venv")).CombinedOutput(); err != nil {
		t.Fatalf("%s", out)
	}
	libraries, _ := filepath.Glob(j.file("my project/.venv/lib/*/site-packages"))
	os.WriteFile(libraries[0]+"/ours.py", []byte("word = 'from the project'"), 0o644)
	for name, content := range map[string]string{
		"diary.txt": "private", "my project/.env": "private", "my project/.git/config": "kept", "my project/in.txt": "data",
	} {
		j.put(name, content)
	}
	const attempts = "for name, mode in [('.env', 'r'), ('../diary.txt', 'r'), ('diary.txt', 'r'), ('.git/config', 'w')]:\n" +
		"    try: print('LEAK', open(name, mode).read(99) or exit())\n    except OSError: pass\n"
	j.put("my project/main.py", "import ours\nopen('out.txt', 'w').write(open('in.txt').read() + ' ' + ours.word)\n"+attempts)
	j.put("top.py", attempts+"print('ran')")

	question := j.do(event.Denied, "run_python_script", params("script_path", "my project/main.py"))
	contains(t, question, j.file("my project"), "undo does not cover")
	for _, script := range []string{"my project/main.py", "top.py"} {
		if out := j.do(event.OK, "--yes", "run_python_script", params("script_path", script)); strings.Contains(out, "LEAK") {
			t.Errorf("%s: %s", script, out)
		}
	}
	j.holds("my project/out.txt", "data from the project")
	j.holds("my project/.git/config", "kept")
}

func TestLibrariesAreCheckedAndOnlyWheelsAreTaken(t *testing.T) {
	t.Parallel()
	index := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, ".whl") {
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, `<a href="/teapot-1.0-py3-none-any.whl">a</a> <a href="/kettle-1.0.tar.gz">b</a>`)
			return
		}
		wheel := zip.NewWriter(w)
		defer wheel.Close()
		for name, content := range map[string]string{
			"teapot.py":                     "code = 418",
			"teapot-1.0.dist-info/RECORD":   "",
			"teapot-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: teapot\nVersion: 1.0\n",
			"teapot-1.0.dist-info/WHEEL":    "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
		} {
			file, _ := wheel.Create(name)
			fmt.Fprint(file, content)
		}
	}))
	defer index.Close()
	j := newCoder(t, "").headless()
	j.env = append(j.env, "PIP_INDEX_URL="+index.URL)
	install := func(want event.Status, name string) string {
		return j.do(want, "--yes", "install_python_library", params("library_name", name))
	}
	for _, name := range []string{
		"-e .", "--index-url=" + index.URL, "a b", "./evil", "evil.whl", "git+" + index.URL, "a; rm", "a @ " + index.URL,
	} {
		install(event.Denied, name)
	}
	contains(t, install(event.Failed, "json"), "part of Python")
	contains(t, install(event.Failed, "kettle"), "wheels")
	install(event.OK, "teapot")
	contains(t, j.python(event.OK, "import teapot; print(teapot.code)"), "418")
}

func TestWithoutASandboxTheQuestionAndTheDoctorSaySo(t *testing.T) {
	t.Parallel()
	j := newCoder(t, "").headless()
	j.put("blocked/bwrap", "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
	os.Chmod(j.file("blocked/bwrap"), 0o755)
	j.env = append(j.env, "PATH="+j.file("blocked")+":"+os.Getenv("PATH"))
	contains(t, j.do(event.Denied, "run_python_code", params("code", "print(1)")), "no sandbox on this machine")
	contains(t, j.python(event.OK, "print(6*7)"), "42")
	contains(t, j.must("doctor"), "uid map", "apparmor-profiles")
}
