package engines

import (
	"context"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"jarvis/installer/fetch"
)

// pin is one download of the upstream route.
type pin struct {
	url, sha256 string
	// An archive is searched for marker, and the folder that holds it becomes into. Any other file is put in into.
	marker, into string
}

type upstream struct {
	pins     []pin
	layout   Engines
	progress fetch.Progress
}

const (
	whisperRelease = "https://github.com/ggml-org/whisper.cpp/releases/download/v1.9.2/"
	whisperSource  = "https://raw.githubusercontent.com/ggml-org/whisper.cpp/306c88f4d1286aec1bf96e544632897886af5501/"
	llamaRelease   = "https://github.com/ggml-org/llama.cpp/releases/download/b10549/"
	onnxRelease    = "https://github.com/microsoft/onnxruntime/releases/download/v" + onnxVersion + "/"
	espeakRelease  = "https://github.com/espeak-ng/espeak-ng/releases/download/1.52.0/"

	whisperHeader = "a7d19f7feb5be52426628ff07e0602de28a30dc4312d0d0603e1e536753f76dd"

	// onnxVersion must not rise without a look at its telemetry, which later versions turn on.
	onnxVersion = "1.24.2"
	onnxLinux   = "libonnxruntime.so." + onnxVersion
)

func pinned(goos string, progress fetch.Progress) upstream {
	u := upstream{
		progress: progress,
		layout:   Engines{Route: Upstream, Headers: "include", Whisper: "whisper", Backends: "whisper"},
		pins: []pin{
			{whisperSource + "include/whisper.h", whisperHeader, "", "include"},
			{whisperSource + "include/parakeet.h", "ae7c60bad18ba795eb96670e050616b1e917841443e0a46038a9ef52d5bf0053", "", "include"},
			{whisperSource + "ggml/include/ggml.h", "c65c30fdb4dce95eac71c26bb38ae8423fbc80d79db91d2b2ffaea8c4e46276a", "", "include"},
			{whisperSource + "ggml/include/ggml-cpu.h", "316279e004cdeb8e6ef78599acb602bf79a8abdf897fed9fd1914808c1518c6e", "", "include"},
			{whisperSource + "ggml/include/ggml-backend.h", "a620e815b43a44cc72d5f216629a3a91980335b61bc37eb6b2d0813368c3704f", "", "include"},
			{whisperSource + "ggml/include/ggml-alloc.h", "94e4cd069b9313b2ceb35dacec901981e0bb478d8bb31035b7126be091998c23", "", "include"},
		},
	}
	if goos == "windows" {
		u.layout.Llama, u.layout.ONNX, u.layout.Espeak = "llama/llama-server.exe", "onnx/onnxruntime.dll", "espeak/espeak-ng.exe"
		u.pins = append(u.pins,
			pin{whisperRelease + "whisper-bin-x64.zip", "49dcc16de826f20bd53d44f947a1ae49dfa81f86cad67a64d80820cb192d674a", "whisper.dll", "whisper"},
			pin{llamaRelease + "llama-b10549-bin-win-cpu-x64.zip", "11d38f2ed878489b2c3d02b3d1a67683c02fbfb3d265876b9ede749a8dff5f1c", "llama-server.exe", "llama"},
			pin{onnxRelease + "onnxruntime-win-x64-1.24.2.zip", "8e3e9c826375352e29cb2614fe44f3d7a4b0ff7b8028ad7a456af9d949a7e8b0", "onnxruntime.dll", "onnx"},
			pin{espeakRelease + "espeak-ng.msi", "7f673c709ea5dd579d3b5ebb98688cc575328a6ab7438d2bc405b88cedaeafb9", "espeak-ng.exe", "espeak"})
		return u
	}
	u.layout.Llama, u.layout.ONNX = "llama/llama-server", "onnx/"+onnxLinux
	u.pins = append(u.pins,
		pin{whisperRelease + "whisper-bin-ubuntu-x64.tar.gz", "46811a3ecf584307480a220b9ef5ff81b7b22dc41577cbc274ce3afc61f753b1", "libwhisper.so", "whisper"},
		pin{llamaRelease + "llama-b10549-bin-ubuntu-x64.tar.gz", "66b26d8cb3ab8edaf5a12bfe642b8f00844925f614f196a96a222b7ed1582c1d", "llama-server", "llama"},
		pin{onnxRelease + "onnxruntime-linux-x64-1.24.2.tgz", "43725474ba5663642e17684717946693850e2005efbd724ac72da278fead25e6", onnxLinux, "onnx"})
	return u
}

func (u upstream) layOut(ctx context.Context, dir, scratch string) (Engines, error) {
	for _, p := range u.pins {
		file, into := filepath.Join(scratch, path.Base(p.url)), filepath.Join(dir, p.into)
		if p.marker == "" {
			file = filepath.Join(into, path.Base(p.url))
		}
		err := fetch.Client{Progress: u.progress}.Get(ctx, fetch.File{URL: p.url, Path: file, SHA256: p.sha256})
		if err == nil && p.marker != "" {
			err = takeFolder(ctx, file, p.marker, into)
		}
		if err != nil {
			return Engines{}, err
		}
	}
	return u.layout, nil
}

// output runs a program in dir and returns what it printed, which a failure quotes.
func output(ctx context.Context, dir, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s failed: %w\n%s", program, err, strings.TrimSpace(string(out)))
	}
	return string(out), nil
}
