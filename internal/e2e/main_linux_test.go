package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"jarvis/installer/models"
)

const (
	// patience bounds each wait. It is generous, since it is there to end a hung test and not to measure one.
	patience = 90 * time.Second
	// mostAtOnce bounds the tests that run side by side, since each copy of Jarvis may hold a gigabyte.
	mostAtOnce    = 4
	languageModel = "smollm2-135m"
)

var neededModels = []string{"parakeet-v3", "whisper-base", "whisper-tiny", "piper-ljspeech", "minilm", languageModel}

var (
	program string
	// scratch holds what the tests of one run share.
	scratch string
	// Two caches of links into the user's own, so that no other model of theirs is picked up.
	smallModels, allModels string
)

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, serveMCP) {
		mcpServer().Run(context.Background(), &mcp.StdioTransport{})
		return
	}
	flag.Set("test.parallel", fmt.Sprint(min(runtime.NumCPU(), mostAtOnce)))
	program, _ = filepath.Abs("../../bin/jarvis")
	var err error
	scratch, err = os.MkdirTemp("", "jarvis-e2e-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	if err := getModels(); err != nil {
		os.RemoveAll(scratch)
		log.Fatal(err)
	}
	m.Run()
}

func getModels() error {
	cache, err := models.Open()
	if err != nil {
		return err
	}
	smallModels, allModels = filepath.Join(scratch, "small-models"), filepath.Join(scratch, "all-models")
	if err := errors.Join(os.Mkdir(smallModels, 0o755), os.Mkdir(allModels, 0o755)); err != nil {
		return err
	}
	for _, model := range neededModels {
		os.Symlink(filepath.Join(cache.Dir, model), filepath.Join(allModels, model))
		if model != languageModel {
			os.Symlink(filepath.Join(cache.Dir, model), filepath.Join(smallModels, model))
		}
		get := exec.Command(program, "models", "get", "--convert", model) // the hub that CI reaches has no ready-made files
		get.Env = append(os.Environ(), "JARVIS_HOME="+filepath.Join(scratch, "home"))
		if out, err := get.CombinedOutput(); err != nil {
			return fmt.Errorf("getting %s: %w\n%s", model, err, out)
		}
	}
	return nil
}

func inSuite(t *testing.T, name string) {
	if os.Getenv("JARVIS_SUITE") != name {
		t.Skipf("./build.sh test %s runs this", name)
	}
}

func inCheckout(parts ...string) string {
	return filepath.Join(append([]string{filepath.Dir(filepath.Dir(program))}, parts...)...)
}

// shared returns the path of a human recording, which is not part of the repository.
func shared(t testing.TB, name string) string {
	path, _ := filepath.Abs(filepath.Join("../../../shared/data", name))
	if !exists(path) {
		t.Skipf("this test needs the recordings in ../shared/data (%s)", name)
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	if !within(patience, happened) {
		t.Fatal("waited in vain for", what)
	}
}

// within rests for as long as each look took, so that one which starts a program leaves the CPU to what it waits for.
func within(limit time.Duration, happened func() bool) bool {
	deadline := time.Now().Add(limit)
	for {
		began := time.Now()
		if happened() {
			return true
		}
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(10*time.Millisecond + min(time.Since(began), 200*time.Millisecond))
	}
}

// contains checks that text has each of the parts, whatever their case.
func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.ToLower(text), strings.ToLower(part)) {
			t.Errorf("%q is not in %.2000q", part, text)
		}
	}
}
