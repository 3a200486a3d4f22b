package e2e

import (
	"debug/pe"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"jarvis/installer/engines"
	"jarvis/installer/models"
	"jarvis/internal/base/event"
	"jarvis/internal/testbed/desk"
)

// wine is a Windows user account, which the tests share since making one takes long.
type wine struct {
	*jarvis
	prefix string
	enter  []string
}

func windowsPath(path string) string { return "Z:" + strings.ReplaceAll(path, "/", `\`) }

func newWine(t *testing.T) wine {
	inSuite(t, "windows")
	cache, _ := models.Open()
	w := wine{jarvis: newJarvis(t, ""), prefix: filepath.Join(scratch, "wine")}
	// Debian's Wine crashes with TMPDIR set.
	w.enter = slices.Concat([]string{"timeout", "300"}, desk.Wine.Enter(inCheckout(), cache.Dir), []string{"--unsetenv", "TMPDIR"})
	w.env = []string{
		"WINEPREFIX=" + w.prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
		"JARVIS_MODELS=" + windowsPath(smallModels), "JARVIS_ENGINES=" + windowsPath(inCheckout(".build", "wine", "engines")),
	}
	screen(t) // started first, so that it ends after Wine
	t.Cleanup(func() { w.wine("wineserver", "--kill").Run() })
	if !exists(w.prefix) {
		w.wine("sh", "-c", "wineboot --init; wineserver --wait").Run()
	}
	background(t, w.wine("sh", "-c", "wineserver --persistent; wineboot; sleep 290"))
	w.exe("wineboot")
	return w
}

func (w wine) wine(words ...string) *exec.Cmd {
	cmd := exec.Command(w.enter[0], slices.Concat(w.enter[1:], words)...)
	cmd.Env = w.environment()
	return cmd
}

func (w wine) exe(words ...string) output {
	o := capture(w.t, w.wine(append([]string{"setsid", "--wait", "wine"}, words...)...)) // what it starts may outlive it
	o.out = strings.ReplaceAll(o.out, "\r", "")
	return o
}

// local is a path in the user's LocalAppData.
func (w wine) local(path string) string {
	users, _ := filepath.Glob(filepath.Join(w.prefix, "drive_c/users/*/AppData/Local"))
	return filepath.Join(users[0], path)
}

func (w wine) install(switches ...string) {
	setup, _ := filepath.Glob(inCheckout(".build", "wine", "*-setup.exe"))
	if o := w.exe(slices.Concat(setup, []string{"/S"}, switches)...); o.code != 0 {
		w.t.Fatalf("the setup program: %+v", o)
	}
	w.launcher = append(slices.Clone(w.enter), "wine", w.local("Programs/Jarvis/jarvis.exe"))
}

var passing = regexp.MustCompile(`(?m)^\s*(=== |--- PASS).*\n`)

func TestWineRunsTheGoTests(t *testing.T) {
	w := newWine(t)
	list := exec.Command("go", "list", "-f", "{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}", "./...")
	list.Dir = inCheckout()
	list.Env = append(os.Environ(), "GOOS=windows")
	for _, dir := range strings.Fields(capture(t, list).out) {
		cmd := w.wine("wine", inCheckout(".build", "wine", "tests", dir, "test.exe"), "-test.v")
		cmd.Dir = dir
		if o := capture(t, cmd); o.code != 0 {
			t.Errorf("%s: %.3000s%.1000s", dir, passing.ReplaceAllString(o.out, ""), o.err)
		} else if strings.Contains(o.out, "--- SKIP") {
			t.Log(dir, "skipped some")
		}
	}
}

func TestWineJarvisIsInstalledUsedUpgradedAndUninstalled(t *testing.T) {
	w := newWine(t)
	w.exe("reg", "add", `HKCU\Control Panel\Desktop`, "/v", "LogPixels", "/t", "REG_DWORD", "/d", "144", "/f")
	w.install("/AUTOSTART")
	contains(t, w.must("settings", "autostart"), "true")
	o := w.run("ask")
	if o.code == 0 || o.err == "" {
		t.Errorf("a bad command line gave %+v", o)
	}
	w.must("settings", "speak.muted", "true")
	w.must("settings", "page.port", "0")
	os.WriteFile(w.local("jarvis/run/welcomed"), nil, 0o600)
	w.exe(w.local("Programs/Jarvis/jarvisw.exe"))
	w.follow()

	// The test engines have no voice, which is said once the models have loaded.
	eventually(t, "the voice's fault", func() bool {
		return slices.ContainsFunc(bodies[event.Trouble](w.all()), func(t event.Trouble) bool { return strings.Contains(t.Message, "espeak-ng") })
	})
	background(t, w.wine("wine", "notepad"))
	awaitTitle(t, "Notepad")
	w.passOverEvents()
	command := utterance(t, "Set a timer for ten minutes.")
	release := holdKey(t, talkKey)
	next[event.Listening](w.jarvis)
	speak(t, command)
	// The modifiers go up first, and Space repeats. Alt leads, since Alt+Space is openbox's and would never reach Wine.
	on(t, "xdotool", "keyup", "alt", "keyup", "ctrl", "sleep", "0.5")
	release()
	w.expectTool("set_timer")

	const text = "café नमस्ते 🙂"
	w.do(event.OK, "type_text", params("text", text))
	w.do(event.OK, "hotkey", params("keys", "ctrl+a"))
	w.do(event.OK, "hotkey", params("keys", "ctrl+c"))
	if typed := w.do(event.OK, "get_clipboard"); typed != text {
		t.Errorf("Notepad holds %q", typed)
	}
	w.do(event.OK, "set_clipboard", params("text", "ज़रूर"))
	contains(t, w.do(event.OK, "get_clipboard"), "ज़रूर")
	contains(t, w.do(event.OK, "list_running_apps"), "notepad")
	w.do(event.OK, "arrange_window", params("name", "notepad", "how", "left"))
	w.do(event.OK, "click", `{"x":301,"y":402}`) // at 150%
	contains(t, on(t, "xdotool", "getmouselocation"), "x:301 y:402")
	shot, _ := os.Open(filepath.Join(w.prefix, "drive_c", strings.ReplaceAll(w.do(event.OK, "screenshot")[2:], `\`, "/")))
	size, err := png.DecodeConfig(shot)
	if err != nil || size.Width != 1280 {
		t.Errorf("the screenshot is %+v, %v", size, err)
	}
	w.do(event.OK, "write_file", params("path", "Documents/note.txt", "content", text))
	contains(t, w.do(event.OK, "read_file", params("path", `documents\NOTE.txt`)), text)

	w.must("settings", "model.url", linuxModel(t))
	w.must("settings", "model.protocol", "json")
	w.must("settings", "model.profile", "small")
	os.WriteFile(w.local("jarvis/modes/casual.txt"), []byte("temperature: 0\nbe direct and practical"), 0o600)
	contains(t, w.must("ask", "What is the capital of France?"), "Paris")
	contains(t, w.run("doctor").out,
		"ok    recognition", "ok    speaker", "warn  accessibility", "warn  OCR", "warn  system voice", "notices", "volume", "warn  sandbox")
	log, _ := os.ReadFile(w.local("jarvis/jarvis.log"))
	if strings.Contains(string(log), "systray error") {
		t.Errorf("%.500s", log)
	}

	w.install()
	w.follow()
	contains(t, w.must("history"), "France")
	contains(t, w.must("settings", "speak.muted"), "true")
	contains(t, w.do(event.OK, "list_timers"), "timer for 10 minutes")

	w.exe(w.local("Programs/Jarvis/uninstall.exe"), "/S")
	eventually(t, "the program to go", func() bool { return !exists(w.local("Programs/Jarvis")) })
	w.install()
	contains(t, w.must("history"), "France")

	w.exe(w.local("Programs/Jarvis/uninstall.exe"), "/S", "/PURGE")
	eventually(t, "the uninstaller to leave nothing", func() bool {
		left, _ := filepath.Glob(w.local("../Roaming/Microsoft/Windows/Start Menu/Programs/Jarvis*"))
		for _, pattern := range []string{"Programs/Jarvis", "jarvis"} {
			more, _ := filepath.Glob(w.local(pattern))
			left = append(left, more...)
		}
		return len(left) == 0
	})
	left := w.exe("reg", "query", `HKCU\Software\Microsoft\Windows\CurrentVersion`, "/s").out
	if strings.Contains(left, "Jarvis") {
		t.Errorf("the registry has %s", left)
	}
}

func TestWineTheGridIsDrawnOverAWindowAndItsVerbsWork(t *testing.T) {
	w := newWine(t)
	w.install()
	w.must("settings", "page.port", "0")
	os.WriteFile(w.local("jarvis/run/welcomed"), nil, 0o600)
	w.exe(w.local("Programs/Jarvis/jarvisw.exe"))
	w.follow()
	background(t, w.wine("wine", "notepad"))
	awaitTitle(t, "Notepad")
	w.tell("type cat|select all, copy, press end and paste|select all and copy")
	contains(t, w.do(event.OK, "get_clipboard"), "catcat")

	w.tell("show grid")
	eventually(t, "the grid", func() bool { return w.marked() > 2000 })
	contains(t, activeTitle(t), "Notepad")
	w.tell(strings.Join(cellsTo(image.Pt(301, 402), image.Rect(0, 0, 1280, 800)), "|") + "|click")
	contains(t, on(t, "xdotool", "getmouselocation"), "x:301 y:402")
	eventually(t, "the grid to go", func() bool { return w.marked() < 100 })
	contains(t, w.tell("show numbers"), "show grid") // Wine has neither a tree nor OCR
}

func TestWineTheSelfTestNamesWhatItSkips(t *testing.T) {
	w := newWine(t)
	w.install()
	w.passesSelfTest("controls", "sandbox")
}

// The NSIS that runs on Windows has only this target. Wine cannot run what it makes.
func TestWineTheSetupProgramIsAlsoMadeFor32Bits(t *testing.T) {
	inSuite(t, "windows")
	dir := t.TempDir()
	os.WriteFile(filepath.Join(dir, "jarvis.exe"), nil, 0o600)
	out := filepath.Join(t.TempDir(), "jarvis-setup.exe")
	sh(t, "makensis", "-V2", "-WX", "-DTARGET=x86-unicode", "-DVERSION=1.0.0", "-DENGINES=x", "-DFILES="+dir, "-DOUT="+out,
		inCheckout("installer/resources/setup.nsi"))
	if setup, err := pe.Open(out); err != nil || setup.Machine != pe.IMAGE_FILE_MACHINE_I386 {
		t.Errorf("it is no 32-bit program: %v", err)
	}
}

// linuxModel serves SmolLM2-135M, since no llama-server for Windows can be had here.
func linuxModel(t *testing.T) (address string) {
	native, _ := engines.Load(inCheckout("bin", "engines"))
	port := freePort(t)
	background(t, native.LlamaServer("-m", filepath.Join(allModels, languageModel, "model.gguf"), "-c", "8192", "--port", port))
	eventually(t, "the model", func() bool { return isServed("http://127.0.0.1:" + port + "/health") })
	return fmt.Sprintf("http://127.0.0.1:%s/v1", port)
}

func TestWineOddFoldersWorkAndAMissingLibraryIsNamed(t *testing.T) {
	w := newWine(t)
	folder := filepath.Join(w.home, "मेरा घर")
	os.CopyFS(filepath.Join(folder, "engines"), os.DirFS(inCheckout(".build", "wine", "engines")))
	os.Symlink(smallModels, filepath.Join(folder, "models"))
	w.launcher = append(slices.Clone(w.enter), "wine", inCheckout(".build", "package-windows", "jarvis", "jarvis.exe"))
	w.env = append(w.env, "JARVIS_HOME="+windowsPath(folder),
		"JARVIS_ENGINES="+windowsPath(folder+"/engines"), "JARVIS_MODELS="+windowsPath(folder+"/models"))
	speech := windowsPath(utterance(t, "What time is it?"))
	contains(t, w.must("transcribe", speech), "what time")

	os.Remove(filepath.Join(folder, "engines/whisper/whisper.dll"))
	contains(t, w.run("transcribe", speech).err, "whisper.dll did not load")
	w.env = append(w.env, "WINEDLLOVERRIDES=vcruntime140_1=")
	contains(t, w.run("transcribe", speech).err, "vcruntime140_1.dll is missing", "Visual C++ Redistributable")
}
