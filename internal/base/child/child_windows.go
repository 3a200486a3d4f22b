package child

import (
	"errors"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startTied puts the child in a job that Windows ends when its last handle closes, which happens when Jarvis dies.
func startTied(cmd *exec.Cmd) (kill func(), err error) {
	job, err := newJob()
	if err != nil {
		return nil, err
	}
	kill = func() { _ = windows.CloseHandle(job) }
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_NO_WINDOW
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	if err := join(job, cmd); err != nil {
		kill()
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return nil, err
	}
	return kill, nil
}

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	size := uint32(unsafe.Sizeof(limits))
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), size)
	if err != nil {
		_ = windows.CloseHandle(job)
		return 0, err
	}
	return job, nil
}

func join(job windows.Handle, cmd *exec.Cmd) error {
	var refusal error
	err := cmd.Process.WithHandle(func(process uintptr) {
		refusal = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return errors.Join(err, refusal)
}

func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

// Yield lowers the priority of a child that has been started. If it cannot, the child only runs as any other.
func Yield(cmd *exec.Cmd) {
	_ = cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.SetPriorityClass(windows.Handle(process), windows.BELOW_NORMAL_PRIORITY_CLASS)
	})
}
