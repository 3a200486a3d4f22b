package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"jarvis/internal/base/child"
)

// maxFile bounds each file that a job writes, and its temporary folder.
const maxFile = 1 << 30

var (
	system = strings.Fields(`/usr /bin /sbin /lib /lib64 /etc/ld.so.cache /etc/alternatives /etc/localtime /etc/fonts`)
	// networkFiles are what finding and trusting a host takes.
	networkFiles = strings.Fields(`/etc/resolv.conf /etc/hosts /etc/nsswitch.conf /etc/ssl/certs /etc/pki /etc/pip.conf`)
)

// Probe tries the sandbox, and says what would help if it does not work.
func Probe(ctx context.Context) error {
	if _, err := exec.LookPath("bwrap"); err != nil {
		return errors.New("bubblewrap is not installed; install the package bubblewrap")
	}
	result, err := Run(ctx, Job{Command: []string{"/usr/bin/env", "true"}, Timeout: 10 * time.Second, Memory: 256 << 20})
	if err != nil || result.Failure == nil {
		return err
	}
	return fmt.Errorf("bubblewrap cannot make a sandbox here (%s). On Ubuntu, AppArmor blocks it until it has a profile: "+
		"sudo apt install apparmor-profiles && sudo ln -s /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && sudo systemctl reload apparmor",
		strings.TrimSpace(result.Stderr))
}

// help lists the options of this version of bubblewrap.
var help = sync.OnceValue(func() string {
	text, _ := exec.Command("bwrap", "--help").Output()
	return string(text)
})

func (job Job) bubblewrap() []string {
	args := []string{"bwrap", "--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"}
	if strings.Contains(help(), "--disable-userns") {
		args = append(args, "--disable-userns")
	}
	for _, dir := range []string{"/tmp", "/dev/shm"} {
		if strings.Contains(help(), "--size") {
			args = append(args, "--size", fmt.Sprint(min(job.Memory, maxFile)))
		}
		args = append(args, "--tmpfs", dir)
	}
	bind := func(option string, paths ...string) {
		for _, path := range paths {
			args = append(args, option, path, path)
		}
	}
	if bind("--ro-bind-try", slices.Concat(system, job.Read)...); job.Network {
		args = append(args, "--share-net")
		bind("--ro-bind-try", networkFiles...)
	}
	bind("--bind", job.Write...)
	bind("--ro-bind-try", job.Frozen...)
	for _, path := range job.Hidden {
		if info, err := os.Lstat(path); err == nil && info.IsDir() {
			args = append(args, "--tmpfs", path, "--remount-ro", path)
		} else if err == nil && info.Mode()&os.ModeSymlink == 0 {
			args = append(args, "--ro-bind", "/dev/null", path)
		}
	}
	// Whatever was not granted is read-only, so that a write there fails and does not just vanish.
	return append(args, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", job.Dir, "--")
}

func run(ctx context.Context, end func(error), job Job, stdout, stderr io.Writer) (int, error) {
	scratch := "/tmp"
	command := []string{"/usr/bin/prlimit", fmt.Sprint("--data=", job.Memory), fmt.Sprint("--fsize=", maxFile), "--core=0", "--"}
	if job.Unconfined {
		var err error
		if scratch, err = os.MkdirTemp("", "jarvis-code-"); err != nil {
			return 0, err
		}
		defer os.RemoveAll(scratch)
	}
	if job.Dir == "" {
		job.Dir = scratch
	}
	if !job.Unconfined {
		// Inside the sandbox's own user namespace, this limit counts the job's processes alone.
		command = slices.Insert(command, 1, fmt.Sprint("--nproc=", 4*maxProcesses))
		command = append(job.bubblewrap(), command...)
	}
	command = append(command, job.Command...)
	cmd := exec.Command(command[0], command[1:]...)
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
	for check := time.Tick(20 * time.Millisecond); ; {
		select {
		case <-process.Done():
			return cmd.ProcessState.ExitCode(), nil
		case <-ctx.Done():
			return 0, nil
		case <-check:
			// The kernel's limits hold for each process by itself, and its count does not bind root.
			if count, memory := measure(cmd.Process.Pid); count > maxProcesses {
				end(fmt.Errorf("it was ended for starting more than %d processes", maxProcesses))
			} else if memory > job.Memory {
				end(fmt.Errorf("it was ended at the memory limit of %d MB", job.Memory>>20))
			}
		}
	}
}

// measure counts a process and its descendants, and the memory that they hold. One that has just ended counts as empty.
func measure(root int) (count int, memory int64) {
	for pids := []string{fmt.Sprint(root)}; count < len(pids) && count <= maxProcesses; count++ {
		dir := "/proc/" + pids[count]
		var size, resident int64
		statm, _ := os.ReadFile(dir + "/statm")
		_, _ = fmt.Sscan(string(statm), &size, &resident)
		memory += resident * int64(os.Getpagesize())
		threads, _ := os.ReadDir(dir + "/task")
		for _, thread := range threads {
			children, _ := os.ReadFile(dir + "/task/" + thread.Name() + "/children")
			pids = append(pids, strings.Fields(string(children))...)
		}
	}
	return count, memory
}
