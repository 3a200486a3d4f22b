package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Probe tries the sandbox, and says what went wrong if it does not work.
func Probe(ctx context.Context) error {
	shell := filepath.Join(os.Getenv("SystemRoot"), `System32\cmd.exe`)
	result, err := Run(ctx, Job{Command: []string{shell, "/d", "/c", "exit"}, Timeout: 10 * time.Second, Memory: 256 << 20})
	if err = errors.Join(err, result.Failure); err != nil {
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
	if job.Write = append(job.Write, scratch); job.Dir == "" {
		job.Dir = scratch
	}
	job.Env = append(job.Env, "LOCALAPPDATA="+scratch, "SystemRoot="+os.Getenv("SystemRoot"), "TEMP="+scratch, "TMP="+scratch, "USERPROFILE="+scratch)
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
		const securityCapabilities = 0x20009
		if err := attributes.Update(securityCapabilities, unsafe.Pointer(&c.security), unsafe.Sizeof(c.security)); err != nil {
			return 0, err
		}
	}

	var copying sync.WaitGroup
	defer copying.Wait()
	group, err := newGroup(job.Memory)
	if err != nil {
		return 0, err
	}
	defer windows.CloseHandle(group) //nolint:errcheck // ends every process of the job, which ends the copying
	process, err := start(job, attributes, group, &copying, stdout, stderr)
	if err != nil {
		return 0, err
	}
	defer windows.CloseHandle(process) //nolint:errcheck // a valid handle
	for ctx.Err() == nil {
		if state, err := windows.WaitForSingleObject(process, 20); state != uint32(windows.WAIT_TIMEOUT) {
			var status uint32
			err = errors.Join(err, windows.GetExitCodeProcess(process, &status))
			return int(status), err
		}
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
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_JOB_MEMORY | windows.JOB_OBJECT_LIMIT_ACTIVE_PROCESS
	everything := windows.JOBOBJECT_BASIC_UI_RESTRICTIONS{UIRestrictionsClass: 0xff}
	_, err = windows.SetInformationJobObject(group, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		_, err = windows.SetInformationJobObject(group, windows.JobObjectBasicUIRestrictions, uintptr(unsafe.Pointer(&everything)), uint32(unsafe.Sizeof(everything)))
	}
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(group))
	}
	return group, nil
}

// start creates the process suspended, so that it is in the group before it runs. It inherits its three pipes and nothing else.
func start(job Job, attributes *windows.ProcThreadAttributeListContainer, group windows.Handle, copying *sync.WaitGroup, stdout, stderr io.Writer) (windows.Handle, error) {
	var inherited [3]windows.Handle
	for i, output := range []io.Writer{nil, stdout, stderr} {
		ours, theirs, err := os.Pipe()
		if err != nil {
			return 0, err
		}
		from, to := io.Reader(ours), output
		if output == nil {
			ours, theirs = theirs, ours
			from, to = strings.NewReader(job.Stdin), ours
		}
		defer theirs.Close()
		copying.Go(func() {
			_, _ = io.Copy(to, from) // a pipe breaks when the job ends
			ours.Close()
		})
		inherited[i] = windows.Handle(theirs.Fd())
		if err := windows.SetHandleInformation(inherited[i], windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT); err != nil {
			return 0, err
		}
	}
	line, badLine := windows.UTF16PtrFromString(windows.ComposeCommandLine(job.Command))
	dir, badDir := windows.UTF16PtrFromString(job.Dir)
	if err := errors.Join(badLine, badDir, attributes.Update(windows.PROC_THREAD_ATTRIBUTE_HANDLE_LIST, unsafe.Pointer(&inherited), unsafe.Sizeof(inherited))); err != nil {
		return 0, err
	}
	startup := windows.StartupInfoEx{ProcThreadAttributeList: attributes.List()}
	startup.Cb, startup.Flags = uint32(unsafe.Sizeof(startup)), windows.STARTF_USESTDHANDLES
	startup.StdInput, startup.StdOutput, startup.StdErr = inherited[0], inherited[1], inherited[2]
	environment := utf16.Encode([]rune(strings.Join(job.Env, "\x00") + "\x00\x00"))
	const flags = windows.CREATE_SUSPENDED | windows.CREATE_NO_WINDOW | windows.CREATE_UNICODE_ENVIRONMENT | windows.EXTENDED_STARTUPINFO_PRESENT
	var created windows.ProcessInformation
	if err := windows.CreateProcess(nil, line, nil, nil, true, flags, &environment[0], dir, &startup.StartupInfo, &created); err != nil {
		return 0, fmt.Errorf("%s did not start: %w", job.Command[0], err)
	}
	defer windows.CloseHandle(created.Thread) //nolint:errcheck // a valid handle
	err := windows.AssignProcessToJobObject(group, created.Process)
	if err == nil {
		_, err = windows.ResumeThread(created.Thread)
	}
	if err != nil {
		return 0, errors.Join(err, windows.TerminateProcess(created.Process, 1), windows.CloseHandle(created.Process))
	}
	return created.Process, nil
}
