package sandbox

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"jarvis/internal/base/lang"
	"jarvis/internal/testbed/tooltest"
)

var probed = sync.OnceValue(func() error { return Probe(context.Background()) })

// shell is a job that runs a script. It skips the test where there is no sandbox.
func shell(t *testing.T, script string) Job {
	if err := probed(); err != nil {
		t.Skipf("there is no sandbox on this machine: %v", err)
	}
	return Job{Command: []string{"/bin/sh", "-c", script}, Timeout: time.Minute, Memory: 1 << 30}
}

func mustRun(t *testing.T, job Job) Result {
	t.Helper()
	result, err := Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func checkFailure(t *testing.T, failure error, want string) {
	t.Helper()
	if failure == nil || failure.Error() != want {
		t.Errorf("got %v, want %q", failure, want)
	}
}

func TestAJobGetsItsInputAndGivesItsOutputAndStatus(t *testing.T) {
	t.Parallel()
	job := shell(t, `cat; echo "$GIVEN" >&2; exit 3`)
	job.Stdin, job.Env = "in", []string{"GIVEN=given"}
	result := mustRun(t, job)
	if result.Stdout != "in" || result.Stderr != "given\n" {
		t.Errorf("got %+v", result)
	}
	checkFailure(t, result.Failure, "it ended with status 3")
	if got := lang.Explain(result.Failure).In(tooltest.Hinglish); got != "woh status 3 ke saath band hua" {
		t.Errorf("in Hinglish: %q", got)
	}
}

func TestAJobReachesOnlyWhatItIsGiven(t *testing.T) {
	t.Parallel()
	job := shell(t, `
		for name in ../private ../shown plain frozen hidden vault/key; do
			grep -qs content $name && echo "read $name"
			(echo changed >> $name) 2>/dev/null && grep -qs changed $name && echo "wrote $name"
		done`)
	top := tooltest.NewFolder(t)
	for _, name := range []string{"private", "shown", "work/plain", "work/frozen", "work/hidden", "work/vault/key"} {
		top.Put(name, "content\n")
	}
	job.Dir = top.Path("work")
	job.Read = []string{top.Path("shown")}
	job.Write = []string{top.Path("work")}
	job.Frozen = []string{top.Path("work/frozen")}
	job.Hidden = []string{top.Path("work/hidden"), top.Path("work/vault")}

	// The job's own temporary folder may take a write to ../private, which must not reach the real one.
	got := strings.ReplaceAll(mustRun(t, job).Stdout, "wrote ../private\n", "")
	if got != "read ../shown\nread plain\nwrote plain\nread frozen\n" {
		t.Errorf("it did this:\n%s", got)
	}
	top.Holds("work/plain", "content\nchanged\n")
	for _, name := range []string{"private", "shown", "work/frozen", "work/hidden", "work/vault/key"} {
		top.Holds(name, "content\n")
	}
}

func TestAJobIsEndedAtItsLimits(t *testing.T) {
	t.Parallel()
	slow := shell(t, "sleep 600")
	slow.Timeout = 50 * time.Millisecond
	checkFailure(t, mustRun(t, slow).Failure, "it was ended at the time limit of 50ms")

	checkFailure(t, mustRun(t, shell(t, "yes")).Failure, "it was ended for printing without end")

	crowd := shell(t, "for i in $(seq 70); do sleep 600 & done; wait")
	checkFailure(t, mustRun(t, crowd).Failure, "it was ended for starting more than 64 processes")
}

func TestTheMemoryOfAJobsProcessesCounts(t *testing.T) {
	t.Parallel()
	checkFailure(t, Job{Memory: 1 << 20}.checkLimits(os.Getpid()), "it was ended at the memory limit of 1 MB")
}

func TestStoppingAJobEndsEvenAChildThatHasLeftIt(t *testing.T) {
	t.Parallel()
	job := shell(t, "setsid sh -c 'echo started; exec sleep 600' > pipe & wait")
	work := tooltest.NewFolder(t)
	job.Dir, job.Write = work.Dir, []string{work.Dir}
	syscall.Mkfifo(work.Path("pipe"), 0o600)

	// The child holds the pipe open, so the pipe's end shows that the child has ended.
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	childEnded := make(chan struct{})
	go func() {
		defer close(childEnded)
		pipe, _ := os.Open(work.Path("pipe"))
		defer pipe.Close()
		pipe.Read(make([]byte, 1))
		stop()
		io.Copy(io.Discard, pipe)
	}()
	if result, err := Run(ctx, job); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %+v, %v", result, err)
	}
	select {
	case <-childEnded:
	case <-time.After(time.Minute):
		t.Error("the child runs on")
	}
}

func TestAnUnconfinedJobHasAScratchFolderThatIsRemoved(t *testing.T) {
	t.Parallel()
	job := trial("/bin/sh", "-c", `touch made && test -f "$HOME/made" && pwd`)
	job.Unconfined = true
	result := mustRun(t, job)
	if result.Failure != nil {
		t.Fatalf("got %+v", result)
	}
	if _, err := os.Stat(strings.TrimSpace(result.Stdout)); err == nil {
		t.Errorf("%s is still there", result.Stdout)
	}
}

func TestTheProbeNamesTheRemedy(t *testing.T) {
	probed() // the real one is asked for its options first, since that answer is kept
	programs := tooltest.NewFolder(t)
	t.Setenv("PATH", programs.Dir)
	checkFailure(t, Probe(t.Context()), "bubblewrap is not installed; install the package bubblewrap")

	programs.Put("bwrap", "#!/bin/sh\necho 'no uid map' >&2; exit 1")
	os.Chmod(programs.Path("bwrap"), 0o755)
	checkFailure(t, Probe(t.Context()), "bubblewrap cannot make a sandbox here (no uid map). "+appArmorRemedy)
}
