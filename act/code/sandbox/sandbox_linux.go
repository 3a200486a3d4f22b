package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"jarvis/internal/base/child"
)

// maxFile bounds each file that a job writes, and its temporary folder.
const maxFile = 1 << 30

func run(ctx context.Context, end func(error), job Job, stdout, stderr io.Writer) (int, error) {
	scratch := "/tmp" // the sandbox's own
	if job.Unconfined {
		dir, err := os.MkdirTemp("", "jarvis-code-")
		if err != nil {
			return 0, err
		}
		defer os.RemoveAll(dir)
		scratch = dir
	}
	job.Dir = cmp.Or(job.Dir, scratch)

	line := job.commandLine()
	cmd := exec.Command(line[0], line[1:]...)
	if job.Unconfined {
		cmd.Dir = job.Dir
	}
	cmd.Env = append([]string{"PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8", "HOME=" + scratch}, job.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(job.Stdin), stdout, stderr
	process, err := child.Start(cmd)
	if err != nil {
		return 0, err
	}
	defer process.Kill()

	check := time.Tick(checkEvery)
	for {
		select {
		case <-process.Done():
			return cmd.ProcessState.ExitCode(), nil
		case <-ctx.Done():
			return 0, nil
		case <-check:
			if err := job.checkLimits(cmd.Process.Pid); err != nil {
				end(err)
			}
		}
	}
}

// commandLine is the job's command under the kernel's limits, and in the sandbox if there is one.
func (job Job) commandLine() []string {
	limits := []string{"/usr/bin/prlimit", fmt.Sprint("--data=", job.Memory), fmt.Sprint("--fsize=", maxFile), "--core=0"}
	command := append([]string{"--"}, job.Command...)
	if job.Unconfined {
		return slices.Concat(limits, command)
	}
	// Inside the sandbox's own user namespace, this limit counts the job's processes alone.
	limits = append(limits, fmt.Sprint("--nproc=", 4*maxProcesses))
	return slices.Concat(job.bubblewrap(), limits, command)
}

// checkLimits looks at the job as a whole. The kernel's limits hold for each process by itself, and its count does not bind root.
func (job Job) checkLimits(root int) error {
	count, memory := measure(root)
	switch {
	case count > maxProcesses:
		return replies.Say("ended.processes").Int("limit", maxProcesses).Err()
	case memory > job.Memory:
		return replies.Say("ended.memory").Int("limit", int(job.Memory>>20)).Err()
	}
	return nil
}

// measure counts a process and its descendants, and the memory that they hold. One that has just ended counts as empty.
func measure(root int) (count int, memory int64) {
	pids := []string{strconv.Itoa(root)}
	for count < len(pids) && count <= maxProcesses {
		memory += residentBytes(pids[count])
		pids = append(pids, childrenOf(pids[count])...)
		count++
	}
	return count, memory
}

func residentBytes(pid string) int64 {
	var size, resident int64
	statm, _ := os.ReadFile("/proc/" + pid + "/statm")
	_, _ = fmt.Sscan(string(statm), &size, &resident)
	return resident * int64(os.Getpagesize())
}

func childrenOf(pid string) (pids []string) {
	dir := "/proc/" + pid + "/task/"
	threads, _ := os.ReadDir(dir)
	for _, thread := range threads {
		children, _ := os.ReadFile(dir + thread.Name() + "/children")
		pids = append(pids, strings.Fields(string(children))...)
	}
	return pids
}
