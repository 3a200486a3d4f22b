package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	securityAttribute = 0x20009 // PROC_THREAD_ATTRIBUTE_SECURITY_CAPABILITIES
	allUIRestrictions = 0xff    // JOB_OBJECT_UILIMIT_ALL
)

// Probe tries the sandbox, and says what went wrong if it does not work.
func Probe(ctx context.Context) error {
	shell := filepath.Join(os.Getenv("SystemRoot"), `System32\cmd.exe`)
	result, err := Run(ctx, trial(shell, "/d", "/c", "exit"))
	if err := errors.Join(err, result.Failure); err != nil {
		return fmt.Errorf("no AppContainer can be made here (%w)", err)
	}
	return nil
}

func run(ctx context.Context, _ func(error), job Job, stdout, stderr io.Writer) (int, error) {
	scratch, err := os.MkdirTemp("", "jarvis-code-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	job.Dir = cmp.Or(job.Dir, scratch)
	job.Write = append(job.Write, scratch)
	job.Env = append(job.Env,
		"LOCALAPPDATA="+scratch, "SystemRoot="+os.Getenv("SystemRoot"), "TEMP="+scratch, "TMP="+scratch, "USERPROFILE="+scratch)

	attributes, err := windows.NewProcThreadAttributeList(2)
	if err != nil {
		return 0, err
	}
	defer attributes.Delete()
	if !job.Unconfined {
		c, err := newContainer(job)
		if err != nil {
			return 0, err
		}
		defer c.close()
		if err := attributes.Update(securityAttribute, unsafe.Pointer(&c.security), unsafe.Sizeof(c.security)); err != nil {
			return 0, err
		}
	}

	pipes := &streams{stdin: strings.NewReader(job.Stdin), stdout: stdout, stderr: stderr}
	defer pipes.copying.Wait()
	group, err := newGroup(job.Memory)
	if err != nil {
		return 0, err
	}
	defer windows.CloseHandle(group) //nolint:errcheck // ends every process of the job, which ends the copying
	process, err := start(job, attributes, group, pipes)
	if err != nil {
		return 0, err
	}
	defer windows.CloseHandle(process) //nolint:errcheck // a valid handle
	return wait(ctx, process)
}

// wait returns a process's exit status, or 0 if ctx ends first.
func wait(ctx context.Context, process windows.Handle) (int, error) {
	for ctx.Err() == nil {
		state, err := windows.WaitForSingleObject(process, uint32(checkEvery.Milliseconds()))
		if state == uint32(windows.WAIT_TIMEOUT) {
			continue
		}
		var status uint32
		err = errors.Join(err, windows.GetExitCodeProcess(process, &status))
		return int(status), err
	}
	return 0, nil
}

// newGroup makes a job object that holds the limits, and keeps its processes from the desktop and the clipboard.
func newGroup(memory int64) (windows.Handle, error) {
	group, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{JobMemoryLimit: uintptr(memory)}
	limits.BasicLimitInformation.ActiveProcessLimit = maxProcesses
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_JOB_MEMORY |
		windows.JOB_OBJECT_LIMIT_ACTIVE_PROCESS
	_, err = windows.SetInformationJobObject(group, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(group))
	}
	restrictions := windows.JOBOBJECT_BASIC_UI_RESTRICTIONS{UIRestrictionsClass: allUIRestrictions}
	_, err = windows.SetInformationJobObject(group, windows.JobObjectBasicUIRestrictions,
		uintptr(unsafe.Pointer(&restrictions)), uint32(unsafe.Sizeof(restrictions)))
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(group))
	}
	return group, nil
}
