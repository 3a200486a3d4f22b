package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
)

const appArmorRemedy = "On Ubuntu, AppArmor blocks it until it has a profile: sudo apt install apparmor-profiles && " +
	"sudo ln -s /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && sudo systemctl reload apparmor"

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
	result, err := Run(ctx, trial("/usr/bin/env", "true"))
	if err != nil || result.Failure == nil {
		return err
	}
	return fmt.Errorf("bubblewrap cannot make a sandbox here (%s). %s", strings.TrimSpace(result.Stderr), appArmorRemedy)
}

// help lists the options of this version of bubblewrap.
var help = sync.OnceValue(func() string {
	text, _ := exec.Command("bwrap", "--help").Output()
	return string(text)
})

// bubblewrap is the start of a command line that confines the rest. A later mount covers an earlier one.
func (job Job) bubblewrap() []string {
	args := []string{
		"bwrap", "--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--cap-drop", "ALL",
		"--proc", "/proc", "--dev", "/dev",
	}
	if strings.Contains(help(), "--disable-userns") {
		args = append(args, "--disable-userns")
	}
	for _, dir := range []string{"/tmp", "/dev/shm"} {
		if strings.Contains(help(), "--size") {
			args = append(args, "--size", fmt.Sprint(min(job.Memory, maxFile)))
		}
		args = append(args, "--tmpfs", dir)
	}
	bind := func(option string, paths []string) {
		for _, path := range paths {
			args = append(args, option, path, path)
		}
	}
	bind("--ro-bind-try", system)
	bind("--ro-bind-try", job.Read)
	if job.Network {
		args = append(args, "--share-net")
		bind("--ro-bind-try", networkFiles)
	}
	bind("--bind", job.Write)
	bind("--ro-bind-try", job.Frozen)
	for _, path := range job.Hidden {
		args = append(args, hide(path)...)
	}
	// Whatever was not granted is read-only, so that a write there fails and does not just vanish.
	return append(args, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", job.Dir, "--")
}

// hide gives the options that cover a file or a folder with an empty one.
func hide(path string) []string {
	info, err := os.Lstat(path)
	switch {
	case err != nil || info.Mode()&os.ModeSymlink != 0:
		return nil
	case info.IsDir():
		return []string{"--tmpfs", path, "--remount-ro", path}
	}
	return []string{"--ro-bind", "/dev/null", path}
}
