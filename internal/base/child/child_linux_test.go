package child

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

func shell(script string) *exec.Cmd { return exec.Command("sh", "-c", script) }

// startWatched starts a script that prints a line once it is under way. The function that it returns reports whether
// the script and all that it started have ended, which is when nobody holds their output any more.
func startWatched(t *testing.T, script string) (p *Process, allEnded func() bool) {
	output, input, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { output.Close() })
	cmd := shell(script)
	cmd.Stdout = input
	p, err = Start(cmd)
	input.Close()
	if err != nil {
		t.Fatal(err)
	}
	output.SetDeadline(time.Now().Add(30 * time.Second))
	bufio.NewReader(output).ReadString('\n')
	return p, func() bool {
		_, err := io.ReadAll(output)
		return err == nil
	}
}

func TestKillEndsTheGrandchildrenToo(t *testing.T) {
	t.Parallel()
	p, allEnded := startWatched(t, "sleep 60 & echo ready; wait")
	p.Kill()
	if !allEnded() || p.Err() == nil {
		t.Errorf("something lives on; the child ended with %v", p.Err())
	}
}

func TestAChildThatEndsLeavesNobodyBehind(t *testing.T) {
	t.Parallel()
	p, allEnded := startWatched(t, "sleep 60 & echo ready")
	if !allEnded() || p.Err() != nil {
		t.Errorf("something lives on; the child ended with %v", p.Err())
	}
}

func TestRunEndsWithItsContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cmd := shell("sleep 60")
	err := Run(ctx, cmd)
	if !errors.Is(err, context.Canceled) || cmd.ProcessState == nil {
		t.Errorf("got %v, and the state %v", err, cmd.ProcessState)
	}
}

func TestAFailureQuotesItsLastComplaints(t *testing.T) {
	t.Parallel()
	out, err := Output(t.Context(), shell("echo result; seq 5 >&2; exit 7"))
	if string(out) != "result\n" || err == nil || err.Error() != "exit status 7: 3\n4\n5" {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestAMissingProgramIsReported(t *testing.T) {
	t.Parallel()
	if _, err := Start(exec.Command("no-such-program")); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("Start gave %v", err)
	}
	if err := Launch(t.Context(), exec.Command("no-such-program")); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("Launch gave %v", err)
	}
}

func TestALaunchedProgramLivesOnInAGroupOfItsOwn(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cmd := exec.Command("sleep", "60")
	if err := Launch(ctx, cmd); err != nil {
		t.Fatal(err)
	}
	defer cmd.Process.Kill()
	if group, err := syscall.Getpgid(cmd.Process.Pid); group != cmd.Process.Pid {
		t.Errorf("its group is %d (%v)", group, err)
	}
}
