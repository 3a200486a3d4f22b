package e2e

import (
	"archive/zip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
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

func TestTheCommandTheKeyAndTheCornerEndCodeAndItsChildren(t *testing.T) {
	t.Parallel()
	const forever = "import subprocess\nsubprocess.Popen(['sleep', '7654'], start_new_session=True)\nprint('started')\nwhile True: pass"
	j := newCoder(t, "timeout_seconds = 600\n[speak]\nvoice = 'system'")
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

func TestALibraryIsInstalledOnlyFromAWheel(t *testing.T) {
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
	contains(t, install(event.Failed, "kettle"), "wheels")
	install(event.OK, "teapot")
	contains(t, j.python(event.OK, "import teapot; print(teapot.code)"), "418")
}
