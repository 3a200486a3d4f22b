package sandbox

import (
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

// streams join a process's standard input, output and error to Jarvis.
type streams struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	theirs  []*os.File // the process's ends of the pipes
	copying sync.WaitGroup
}

// open makes the three pipes, and returns the handles that the process is to inherit.
func (s *streams) open() (handles [3]windows.Handle, err error) {
	for i, output := range []io.Writer{nil, s.stdout, s.stderr} {
		reader, writer, err := os.Pipe()
		if err != nil {
			return handles, err
		}
		if output == nil {
			s.theirs = append(s.theirs, reader)
			s.copy(writer, s.stdin, writer)
		} else {
			s.theirs = append(s.theirs, writer)
			s.copy(output, reader, reader)
		}
		handles[i] = windows.Handle(s.theirs[i].Fd())
		if err := windows.SetHandleInformation(handles[i], windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT); err != nil {
			return handles, err
		}
	}
	return handles, nil
}

func (s *streams) copy(to io.Writer, from io.Reader, ours *os.File) {
	s.copying.Go(func() {
		_, _ = io.Copy(to, from) // a pipe breaks when the job ends
		ours.Close()
	})
}

// release closes Jarvis's copies of the process's ends, which would keep the pipes open after it has gone.
func (s *streams) release() {
	for _, file := range s.theirs {
		file.Close()
	}
}

// start creates the process suspended, so that it is in the group before it runs. It inherits its three pipes and nothing else.
func start(job Job, attributes *windows.ProcThreadAttributeListContainer, group windows.Handle, pipes *streams) (windows.Handle, error) {
	defer pipes.release()
	inherited, err := pipes.open()
	if err != nil {
		return 0, err
	}
	err = attributes.Update(windows.PROC_THREAD_ATTRIBUTE_HANDLE_LIST, unsafe.Pointer(&inherited), unsafe.Sizeof(inherited))
	if err != nil {
		return 0, err
	}
	startup := windows.StartupInfoEx{ProcThreadAttributeList: attributes.List()}
	startup.Cb = uint32(unsafe.Sizeof(startup))
	startup.Flags = windows.STARTF_USESTDHANDLES
	startup.StdInput, startup.StdOutput, startup.StdErr = inherited[0], inherited[1], inherited[2]
	created, err := createSuspended(job, &startup)
	if err != nil {
		return 0, err
	}
	defer windows.CloseHandle(created.Thread) //nolint:errcheck // a valid handle

	err = windows.AssignProcessToJobObject(group, created.Process)
	if err == nil {
		_, err = windows.ResumeThread(created.Thread)
	}
	if err != nil {
		return 0, errors.Join(err, windows.TerminateProcess(created.Process, 1), windows.CloseHandle(created.Process))
	}
	return created.Process, nil
}

func createSuspended(job Job, startup *windows.StartupInfoEx) (created windows.ProcessInformation, err error) {
	line, err := windows.UTF16PtrFromString(windows.ComposeCommandLine(job.Command))
	if err != nil {
		return created, err
	}
	dir, err := windows.UTF16PtrFromString(job.Dir)
	if err != nil {
		return created, err
	}
	environment := utf16.Encode([]rune(strings.Join(job.Env, "\x00") + "\x00\x00"))
	const flags = windows.CREATE_SUSPENDED | windows.CREATE_NO_WINDOW | windows.CREATE_UNICODE_ENVIRONMENT |
		windows.EXTENDED_STARTUPINFO_PRESENT
	err = windows.CreateProcess(nil, line, nil, nil, true, flags, &environment[0], dir, &startup.StartupInfo, &created)
	if err != nil {
		return created, replies.Say("no_start").Text("program", job.Command[0]).Because(err).Err()
	}
	return created, nil
}
