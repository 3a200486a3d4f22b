package engines

import (
	"context"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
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

var headerPins = []pin{
	header("include/whisper.h", whisperHeader),
	header("include/parakeet.h", "ae7c60bad18ba795eb96670e050616b1e917841443e0a46038a9ef52d5bf0053"),
	header("ggml/include/ggml.h", "c65c30fdb4dce95eac71c26bb38ae8423fbc80d79db91d2b2ffaea8c4e46276a"),
	header("ggml/include/ggml-cpu.h", "316279e004cdeb8e6ef78599acb602bf79a8abdf897fed9fd1914808c1518c6e"),
	header("ggml/include/ggml-backend.h", "a620e815b43a44cc72d5f216629a3a91980335b61bc37eb6b2d0813368c3704f"),
	header("ggml/include/ggml-alloc.h", "94e4cd069b9313b2ceb35dacec901981e0bb478d8bb31035b7126be091998c23"),
}

func header(path, sha256 string) pin {
	return pin{url: whisperSource + path, sha256: sha256, into: "include"}
}

var windowsPins = []pin{
	{
		url:    whisperRelease + "whisper-bin-x64.zip",
		sha256: "49dcc16de826f20bd53d44f947a1ae49dfa81f86cad67a64d80820cb192d674a",
		marker: "whisper.dll", into: "whisper",
	},
	{
		url:    llamaRelease + "llama-b10549-bin-win-cpu-x64.zip",
		sha256: "11d38f2ed878489b2c3d02b3d1a67683c02fbfb3d265876b9ede749a8dff5f1c",
		marker: "llama-server.exe", into: "llama",
	},
	{
		url:    onnxRelease + "onnxruntime-win-x64-1.24.2.zip",
		sha256: "8e3e9c826375352e29cb2614fe44f3d7a4b0ff7b8028ad7a456af9d949a7e8b0",
		marker: "onnxruntime.dll", into: "onnx",
	},
	{
		url:    espeakRelease + "espeak-ng.msi",
		sha256: "7f673c709ea5dd579d3b5ebb98688cc575328a6ab7438d2bc405b88cedaeafb9",
		marker: "espeak-ng.exe", into: "espeak",
	},
}

var linuxPins = []pin{
	{
		url:    whisperRelease + "whisper-bin-ubuntu-x64.tar.gz",
		sha256: "46811a3ecf584307480a220b9ef5ff81b7b22dc41577cbc274ce3afc61f753b1",
		marker: "libwhisper.so", into: "whisper",
	},
	{
		url:    llamaRelease + "llama-b10549-bin-ubuntu-x64.tar.gz",
		sha256: "66b26d8cb3ab8edaf5a12bfe642b8f00844925f614f196a96a222b7ed1582c1d",
		marker: "llama-server", into: "llama",
	},
	{
		url:    onnxRelease + "onnxruntime-linux-x64-1.24.2.tgz",
		sha256: "43725474ba5663642e17684717946693850e2005efbd724ac72da278fead25e6",
		marker: onnxLinux, into: "onnx",
	},
}

func pinned(goos string, progress fetch.Progress) upstream {
	layout := Engines{Route: Upstream, Headers: "include", Whisper: "whisper", Backends: "whisper"}
	if goos == "windows" {
		layout.Llama = "llama/llama-server.exe"
		layout.ONNX = "onnx/onnxruntime.dll"
		layout.Espeak = "espeak/espeak-ng.exe"
		return upstream{pins: slices.Concat(headerPins, windowsPins), layout: layout, progress: progress}
	}
	layout.Llama = "llama/llama-server"
	layout.ONNX = "onnx/" + onnxLinux
	return upstream{pins: slices.Concat(headerPins, linuxPins), layout: layout, progress: progress}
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
