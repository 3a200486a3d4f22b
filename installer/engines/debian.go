package engines

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// debianPackages are the engines, with the C library and the other libraries that they were built against.
var debianPackages = []string{
	"libwhisper1", "libwhisper-dev", "libggml0", "libggml-dev", "libllama0", "llama.cpp-tools",
	"libc6", "libgcc-s1", "libgomp1", "libstdc++6", "libssl3t64", "zlib1g", "libzstd1",
}

const debianKeyring = "/usr/share/keyrings/debian-archive-keyring.gpg"

func hasApt() bool {
	_, err := exec.LookPath("apt-get")
	return err == nil
}

func debian(ctx context.Context, dir, scratch string) (Engines, error) {
	if err := unpackPackages(ctx, filepath.Join(dir, "root"), scratch); err != nil {
		return Engines{}, err
	}
	if err := unpackWheels(ctx, dir, scratch, "manylinux_2_28_x86_64", onnxWheel, sileroWheel); err != nil {
		return Engines{}, err
	}
	const lib = "root/usr/lib/x86_64-linux-gnu"
	e := Engines{
		Route: Debian, Headers: "root/usr/include", Whisper: lib, Backends: lib + "/ggml/backends0",
		Llama: "root/usr/bin/llama-server", LlamaLibraries: lib + "/llama", Loader: lib + "/ld-linux-x86-64.so.2",
		ONNX: "onnx/" + onnxLinux, Silero: "silero/silero_vad.onnx",
	}
	return e, errors.Join(keepOnly(filepath.Join(dir, e.ONNX)), keepOnly(filepath.Join(dir, e.Silero)))
}

// unpackPackages gives apt a state of its own, so the system's lists and packages stay as they are.
func unpackPackages(ctx context.Context, root, scratch string) error {
	mirror, err := DebianMirror(ctx)
	if err != nil {
		return err
	}
	log.Print("fetching whisper.cpp and llama.cpp from Debian unstable")
	state := filepath.Join(scratch, "apt")
	in := func(name string) string { return filepath.Join(state, name) }
	err = os.RemoveAll(state)
	for _, folder := range []string{"lists/partial", "cache/archives/partial", "none", "debs"} {
		err = errors.Join(err, os.MkdirAll(in(folder), 0o755))
	}
	source := fmt.Sprintf("deb [signed-by=%s] %s sid main\n", debianKeyring, mirror)
	err = errors.Join(err, os.WriteFile(in("sources.list"), []byte(source), 0o644), os.WriteFile(in("status"), nil, 0o644))
	if err != nil {
		return err
	}
	var options []string
	for _, option := range []string{
		"Dir::Etc::SourceList=" + in("sources.list"), "Dir::Etc::SourceParts=" + in("none"),
		"Dir::State::Lists=" + in("lists"), "Dir::State::Status=" + in("status"), "Dir::Cache=" + in("cache"),
		"Acquire::Languages=none", "Acquire::Retries=3", "APT::Update::Error-Mode=any",
	} {
		options = append(options, "-o", option)
	}
	// Without --no-list-cleanup apt would run the system's hooks, which expect to be root.
	for _, verb := range [][]string{{"update", "--no-list-cleanup"}, append([]string{"download"}, debianPackages...)} {
		if _, err := output(ctx, in("debs"), "apt-get", slices.Concat(options, verb)...); err != nil {
			return err
		}
	}
	debs, err := os.ReadDir(in("debs"))
	if err != nil {
		return err
	}
	sources := "These Debian packages are here unchanged. " +
		"Their licences are in root/usr/share/doc, and their source is in Debian's archive.\n\n"
	for _, deb := range debs {
		if _, err := output(ctx, in("debs"), "dpkg-deb", "-x", deb.Name(), root); err != nil {
			return err
		}
		sources += deb.Name() + "\n"
	}
	licences := filepath.Join(filepath.Dir(root), "licences")
	return errors.Join(
		os.CopyFS(filepath.Join(licences, "common"), os.DirFS("/usr/share/common-licenses")),
		os.WriteFile(filepath.Join(licences, "debian.txt"), []byte(sources), 0o644),
	)
}

// DebianMirror returns the Debian mirror that this machine's apt uses.
func DebianMirror(ctx context.Context) (string, error) {
	sources, err := output(ctx, "", "apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)")
	if err != nil {
		return "", err
	}
	for _, uri := range strings.Fields(sources) {
		if strings.HasSuffix(uri, "/debian/") || strings.HasSuffix(uri, "/debian.list/") {
			return uri, nil
		}
	}
	return "", errors.New("the debian route needs a Debian mirror among apt's sources; on other systems use JARVIS_ENGINES=upstream")
}
