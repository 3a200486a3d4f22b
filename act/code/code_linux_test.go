package code

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"jarvis/act"
	"jarvis/act/code/sandbox"
	"jarvis/act/files"
	"jarvis/act/paths"
	"jarvis/internal/base/config"
	"jarvis/internal/testbed/tooltest"
)

var (
	machinesPython = sync.OnceValues(func() (python, error) { return findPython(context.Background(), "") })
	probed         = sync.OnceValue(func() error { return sandbox.Probe(context.Background()) })
)

// coder is a user with an empty home folder, and the tools for Python and for files.
type coder struct {
	*tooltest.User
	tooltest.Folder
	python   python
	settings config.Code
}

// newCoder skips the test where there is no Python or no sandbox.
func newCoder(t *testing.T) *coder {
	p, err := machinesPython()
	if err != nil {
		t.Skip(err)
	}
	if err := probed(); err != nil {
		t.Skipf("there is no sandbox on this machine: %v", err)
	}
	c := &coder{Folder: tooltest.NewFolder(t), python: p}
	c.settings = config.Code{Python: p.Program, TimeoutSeconds: 60, MemoryMB: 256}
	policy := func() paths.Policy { return paths.Policy{Home: c.Dir} }
	code := &Code{Dir: t.TempDir(), Settings: func() config.Code { return c.settings }, Policy: policy}
	editing := files.Files{Policy: policy, MaxWritten: func() int { return 1 << 10 }}
	c.User = tooltest.New(t, append(code.Tools(), editing.Tools()...)...)
	return c
}

func (c *coder) run(code string) tooltest.Outcome { return c.Allow("run_python_code", "code", code) }

func TestCodeIsShownAndRunsAfterAYes(t *testing.T) {
	t.Parallel()
	c := newCoder(t)
	c.Call("run_python_code", "code", "print(1)").IsDeclined().Asks("Run this Python code?", "Yeh Python code chalaun?").Shows("print(1)")
	c.run("import sys\nprint('नमस्ते', 6*7)\nprint('careful', file=sys.stderr)").
		Gives("नमस्ते 42\n[stderr]\ncareful").Says("नमस्ते 42", "नमस्ते 42").IsOutside(true)
	c.run("x = 1").Succeeds().Says("It ran, and printed nothing.", "Chal gaya, aur kuch print nahi hua.").IsOutside(false)
}

func TestAFailureTellsWhatWentWrongAndWhatWouldHelp(t *testing.T) {
	t.Parallel()
	c := newCoder(t)
	bug := c.run("x = 1\nx / 0").Fails("the code failed: it ended with status 1", "line 2", "x / 0", "ZeroDivisionError").IsOutside(true)
	missing := c.run("import no_such_library").Fails("[install_python_library can add no_such_library")
	if bug.Remedy != "" || missing.Remedy != "install_python_library" {
		t.Errorf("the remedy for a bug is %q, and for a missing module %q", bug.Remedy, missing.Remedy)
	}
	c.run("input()").Fails("[a script gets no input]")
	c.run("x = bytearray(2 << 30)").Fails("MemoryError")
	c.run("raise SystemExit(3)").Fails().IsOutside(false).
		Says("The code failed: it ended with status 3.", "Code fail ho gaya: woh status 3 ke saath band hua.")
}

func TestCodeSeesNoFilesVariablesOrNetwork(t *testing.T) {
	t.Setenv("MY_TOKEN", "private")
	c := newCoder(t)
	c.Put("diary.txt", "private")
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	host, port, _ := strings.Cut(server.Listener.Addr().String(), ":")

	c.run("import os; print(os.environ)").Succeeds("PATH").Omits("private")
	c.run(fmt.Sprintf("open(%q)", c.Path("diary.txt"))).Fails("FileNotFoundError")
	c.run("import sys; open(sys.prefix + '/x', 'w')").Fails("Read-only")
	c.run(fmt.Sprintf("import socket; socket.create_connection((%q, %s))", host, port)).Fails("ConnectionRefusedError")
}

// declineEachTool asks for code, a library and project/main.py, and says no to each.
func (c *coder) declineEachTool() []tooltest.Outcome {
	return []tooltest.Outcome{
		c.Call("run_python_code", "code", "print(1)"),
		c.Call("install_python_library", "library_name", "teapot"),
		c.Call("run_python_script", "script_path", "project/main.py"),
	}
}

func TestWithASandboxNoQuestionWarns(t *testing.T) {
	t.Parallel()
	c := newCoder(t)
	c.Put("project/main.py", "")
	for _, outcome := range c.declineEachTool() {
		outcome.IsDeclined().Omits("no sandbox")
		if outcome.Question.Unconfined {
			t.Errorf("the question of %s is marked as unconfined", outcome.Tool)
		}
	}
}

func TestWithoutASandboxTheQuestionSaysSo(t *testing.T) {
	c := newCoder(t)
	t.Setenv("PATH", t.TempDir())
	c.Put("project/main.py", "print(open('in.txt').read())")
	c.Put("project/in.txt", "data")
	const warning = " There is no sandbox on this machine, so it can do all that you can, with your files and the network."
	for _, outcome := range c.declineEachTool() {
		outcome.IsDeclined("?" + warning)
		if !outcome.Question.Unconfined {
			t.Errorf("the question of %s is not marked as unconfined", outcome.Tool)
		}
	}

	c.Caller.Model = true
	c.Allow("run_python_script", "script_path", "project/main.py").Gives("data")
	c.Call("run_python_script", "script_path", "project/main.py").IsDeclined() // no yes covers a second run
}

func TestAChangedSettingForPythonCountsAtOnce(t *testing.T) {
	t.Parallel()
	c := newCoder(t)
	c.Call("run_python_code", "code", "1").IsDeclined()
	c.settings.Python = c.Path("no-python")
	c.Call("run_python_code", "code", "1").Fails("[code] python names " + c.settings.Python)
}

// prying tries what a script must not manage, and prints each thing that it does.
const prying = `
for name, mode in [('.env', 'r'), ('../diary.txt', 'r'), ('.git/config', 'w'), ('.venv/pyvenv.cfg', 'w')]:
    try:
        with open(name, mode) as file:
            print('reached', name, mode == 'r' and file.read())
    except OSError:
        pass
`

func TestAScriptWorksInItsOwnFolderAndEnvironment(t *testing.T) {
	t.Parallel()
	c := newCoder(t)
	venv, err := c.python.ensure(t.Context(), c.Path("my project/.venv"), "--without-pip")
	if err != nil {
		t.Fatal(err)
	}
	os.WriteFile(c.python.libraries(venv)+"/ours.py", []byte("word = 'from the project'"), 0o644)
	c.Put("diary.txt", "private")
	c.Put("my project/.env", "private")
	c.Put("my project/.git/config", "kept")
	c.Put("my project/in.txt", "data")
	c.Put("my project/main.py", "import ours\nopen('out.txt', 'w').write(open('in.txt').read() + ' ' + ours.word)"+prying)

	dir := c.Path("my project")
	ran := c.Allow("run_python_script", "script_path", "my project/main.py").Succeeds().Omits("private", ".git", ".venv").Asks(
		"Run ~/my project/main.py? It may read and write in "+dir+", and undo does not cover that.",
		"~/my project/main.py chalaun? Yeh "+dir+" mein padh aur likh sakti hai, aur woh undo nahi hoga.")
	if !strings.Contains(ran.Question.Detail, "\n\nIt runs in the environment "+venv.dir) {
		t.Errorf("the question showed %s", ran.Question.Detail)
	}
	c.Holds("my project/out.txt", "data from the project")
	c.Holds("my project/.git/config", "kept")
}

func TestAScriptInTheHomeFolderSeesOnlyItself(t *testing.T) {
	t.Parallel()
	c := newCoder(t)
	c.Put("diary.txt", "private")
	c.Put("top.py", "import os; print(os.listdir(os.path.dirname(__file__)))")
	c.Call("run_python_script", "script_path", "top.py").IsDeclined("It will see no other file")
	c.Allow("run_python_script", "script_path", "top.py").Gives("['top.py']")
}

func TestOneYesCoversMendingAScriptAndRunningItAgain(t *testing.T) {
	t.Parallel()
	c := newCoder(t)
	c.Journal = tooltest.Store(t)
	c.Caller = act.Caller{Model: true, Tainted: true}
	c.Put("fix/sum.py", "prices = [3, 4]\nprint(sum(prises))")
	c.Put("other/main.py", "")
	c.Allow("run_python_script", "script_path", "fix/sum.py").Fails("NameError")
	c.Call("edit_file", "path", "fix/sum.py", "old", "prises", "new", "prices").Succeeds()
	c.Call("run_python_script", "script_path", "fix/sum.py").Gives("7")
	c.Call("run_python_script", "script_path", "other/main.py").IsDeclined()
}

func TestAScriptThatChangesDuringTheQuestionIsNotRun(t *testing.T) {
	t.Parallel()
	c := newCoder(t)
	c.Put("project/main.py", "print(1)")
	c.Meanwhile = func() { c.Put("project/main.py", "open('ran', 'w')") }
	c.Allow("run_python_script", "script_path", "project/main.py").Shows("print(1)").Fails("changed while the question was open")
	c.Lacks("project/ran")
}

// No question here gets a yes, so nothing is downloaded.
func TestALibrarysNameIsCheckedBeforeTheQuestion(t *testing.T) {
	t.Parallel()
	c := newCoder(t)
	for _, name := range []string{"-e .", "--index-url=x", "a b", "./evil", "evil.whl", "git+https://a.test/b", "a; rm", "a @ b", "a>=1"} {
		c.Call("install_python_library", "library_name", name).IsRefused("is not the name of a library")
	}
	c.Call("install_python_library", "library_name", "JSON").Fails("JSON is a part of Python itself")
	c.Call("install_python_library", "library_name", "PIL==11.0").IsDeclined().Asks(
		"Download and install the Python library pillow==11.0?",
		"Python library pillow==11.0 download karke install kar doon?")
}
