package engines

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// tarball packs files; "a -> b" is a symbolic link.
func tarball(names ...string) []byte {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	packed := tar.NewWriter(zipped)
	for _, name := range names {
		if name, target, link := strings.Cut(name, " -> "); link {
			packed.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target})
			continue
		}
		script := "#!/bin/sh\necho " + path.Base(name) + " \"$@\"\n"
		packed.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: int64(len(script))})
		packed.Write([]byte(script))
	}
	packed.Close()
	zipped.Close()
	return out.Bytes()
}

func zipball(names ...string) []byte {
	var out bytes.Buffer
	packed := zip.NewWriter(&out)
	for _, name := range names {
		packed.Create(name)
	}
	packed.Close()
	return out.Bytes()
}

// onLoopback points the pins at a server of archives, which are keyed by the folder that they are to become.
func onLoopback(t *testing.T, goos string, archives map[string][]byte) upstream {
	u := pinned(goos, nil)
	u.pins = slices.DeleteFunc(u.pins, func(p pin) bool { return strings.HasSuffix(p.url, ".msi") }) // needs Windows itself
	u.layout.Espeak = ""
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	for i, p := range u.pins {
		name, body := "/"+path.Base(p.url), archives[p.into]
		mux.HandleFunc(name, func(w http.ResponseWriter, _ *http.Request) { w.Write(body) })
		u.pins[i].url, u.pins[i].sha256 = server.URL+name, fmt.Sprintf("%x", sha256.Sum256(body))
	}
	return u
}

func linuxArchives() map[string][]byte {
	return map[string][]byte{
		"include": []byte("// header"),
		"whisper": tarball(
			"whisper-bin-ubuntu-x64/libwhisper.so.1",
			"whisper-bin-ubuntu-x64/libwhisper.so -> libwhisper.so.1",
			"whisper-bin-ubuntu-x64/libggml-cpu-haswell.so",
		),
		"llama": tarball("./llama-b10549/llama-server", "./llama-b10549/libllama.so.0"),
		"onnx":  tarball("onnxruntime-linux-x64-1.24.2/LICENSE", "onnxruntime-linux-x64-1.24.2/lib/"+onnxLinux),
	}
}

func TestLinuxArchivesBecomeEnginesThatRunFromAnyFolder(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "मेरा घर", "engines")
	e, err := install(t.Context(), dir, onLoopback(t, "linux", linuxArchives()).layOut)
	if err != nil {
		t.Fatal(err)
	}
	if target, _ := os.Readlink(filepath.Join(e.Whisper, "libwhisper.so")); target != "libwhisper.so.1" {
		t.Errorf("the link points at %q", target)
	}
	if headers, _ := os.ReadDir(e.Headers); len(headers) != 6 {
		t.Errorf("headers: %v", headers)
	}
	if out, err := e.LlamaServer("--version").Output(); string(out) != "llama-server --version\n" {
		t.Errorf("llama-server printed %q (%v)", out, err)
	}
	if left, _ := os.ReadDir(filepath.Dir(dir)); len(left) != 1 {
		t.Errorf("left behind: %v", left)
	}

	// The route is remembered, and ready engines can be named by their folder; neither asks a server.
	if again, err := Ensure(t.Context(), dir, "", nil); err != nil || again != e {
		t.Errorf("got %+v, %v", again, err)
	}
	copied, err := Ensure(t.Context(), filepath.Join(t.TempDir(), "engines"), dir, nil)
	if err != nil || copied.Dir == dir || copied.Route != Upstream {
		t.Errorf("got %+v, %v", copied, err)
	}
}

func TestWindowsArchivesKeepEachLibraryBesideItsEngine(t *testing.T) {
	t.Parallel()
	e, err := install(t.Context(), filepath.Join(t.TempDir(), "engines"), onLoopback(t, "windows", map[string][]byte{
		"include": []byte("// header"),
		"whisper": zipball("Release/whisper.dll", "Release/ggml.dll"),
		"llama":   zipball("llama-server.exe", "llama.dll"),
		"onnx":    zipball("onnxruntime-win-x64-1.24.2/lib/onnxruntime.dll"),
	}).layOut)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{filepath.Join(e.Whisper, "ggml.dll"), filepath.Join(filepath.Dir(e.Llama), "llama.dll"), e.ONNX} {
		if _, err := os.Stat(file); err != nil {
			t.Error(err)
		}
	}
}

func TestABadArchiveLeavesTheEnginesThatWereThere(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "engines")
	if _, err := install(t.Context(), dir, onLoopback(t, "linux", linuxArchives()).layOut); err != nil {
		t.Fatal(err)
	}
	for want, llama := range map[string][]byte{"holds no llama-server": tarball("README"), "escapes": tarball("../llama-server")} {
		archives := linuxArchives()
		archives["llama"] = llama
		_, err := install(t.Context(), dir, onLoopback(t, "linux", archives).layOut)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if _, err := Load(dir); err != nil {
			t.Error(err)
		}
	}
}

func TestAPackageWithoutEnginesFetchesThemOnceAndExportsOnlyWhatRuns(t *testing.T) {
	t.Parallel()
	dir, u := filepath.Join(t.TempDir(), "engines"), onLoopback(t, "linux", linuxArchives())
	e, err := u.obtain(t.Context(), dir)
	if err != nil || e.Headers != "" {
		t.Fatalf("%+v, %v", e, err)
	}
	if again, err := (upstream{}).obtain(t.Context(), dir); again != e {
		t.Errorf("%+v, %v", again, err)
	}
	os.WriteFile(filepath.Join(e.Whisper, "whisper-cli"), nil, 0o755)
	exported := t.TempDir()
	e.Export(exported)
	copied, err := Load(exported)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(copied.Whisper, "whisper-cli")); err == nil {
		t.Error("a program that Jarvis does not run was exported")
	}
	e.Route = ForTests
	if e.Export(t.TempDir()) == nil {
		t.Error("engines for tests were exported")
	}
}
