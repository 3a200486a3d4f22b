package sandbox

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAJobGetsItsInputAndGivesItsOutputAndStatus(t *testing.T) {
	t.Parallel()
	const script = "set /p line=& set line& echo %GIVEN% 1>&2& exit 3"
	job := Job{
		Command:    []string{filepath.Join(os.Getenv("SystemRoot"), `System32\cmd.exe`), "/d", "/c", script},
		Stdin:      "output\r\n",
		Env:        []string{"GIVEN=complaint"},
		Timeout:    time.Minute,
		Memory:     1 << 30,
		Unconfined: Probe(t.Context()) != nil,
	}
	result, err := Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(result.Stdout, "output") || !strings.Contains(result.Stderr, "complaint") {
		t.Errorf("got %+v", result)
	}
	if result.Failure == nil || result.Failure.Error() != "it ended with status 3" {
		t.Errorf("it ended with %v", result.Failure)
	}
}

func TestAMissingProgramIsNamed(t *testing.T) {
	t.Parallel()
	job := trial(filepath.Join(t.TempDir(), "missing.exe"))
	job.Unconfined = true
	_, err := Run(t.Context(), job)
	if err == nil || !strings.Contains(err.Error(), "missing.exe did not start") {
		t.Errorf("got %v", err)
	}
}
