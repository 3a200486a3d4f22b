package store

import (
	"errors"
	"path/filepath"
	"syscall"

	"github.com/shirou/gopsutil/v4/disk"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"jarvis/internal/base/lang"
)

// Fault is a failure of the disk or the file, with its remedy.
type Fault struct {
	Damaged bool // otherwise it may pass by itself
	message *lang.Message
	cause   error
}

func (f *Fault) Error() string { return f.In(lang.English) }
func (f *Fault) Unwrap() error { return f.cause }

// In implements lang.Phrase.
func (f *Fault) In(l *lang.Language) string { return f.message.In(l) }

// IsFault reports whether an error is a Fault, of which the user has been told.
func IsFault(err error) bool { return errors.As(err, new(*Fault)) }

// diagnose turns what SQLite says of the disk or the file into a Fault, and reports it.
func (s *Store) diagnose(err error) error {
	fault := s.faultOf(err)
	if fault == nil {
		return err
	}
	if s.fault == nil || !s.fault.Damaged {
		s.fault = fault
		s.report(fault)
	}
	return fault
}

func (s *Store) faultOf(err error) *Fault {
	if fault, is := errors.AsType[*Fault](err); is {
		return fault
	}
	var code int
	var cause error
	if failure, is := errors.AsType[*sqlite.Error](err); is {
		code, cause = failure.Code()&0xff, failure
	} else if errors.Is(err, syscall.ENOSPC) {
		code, cause = codes.SQLITE_FULL, err
	}
	worded := func(message *lang.Message) *lang.Message { return message.Text("path", s.path).Because(cause) }
	switch code {
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		return &Fault{Damaged: true, message: worded(replies.Say("damaged")), cause: err}
	case codes.SQLITE_FULL, codes.SQLITE_IOERR, codes.SQLITE_CANTOPEN, codes.SQLITE_READONLY:
		if code == codes.SQLITE_FULL || s.diskIsFull() {
			return &Fault{message: worded(replies.Say("full")), cause: err}
		}
		return &Fault{message: worded(replies.Say("unwritable")), cause: err}
	}
	return nil
}

// diskIsFull is asked because SQLite calls a lack of room for its index an I/O error.
func (s *Store) diskIsFull() bool {
	usage, err := disk.Usage(filepath.Dir(s.path))
	return err == nil && usage.Free < 1<<20
}

// hasWritten ends a fault that passes.
func (s *Store) hasWritten() {
	if s.fault != nil && !s.fault.Damaged {
		s.fault = nil
		s.report(nil)
	}
}

// Remedy is for lang.Remedy.
func (f *Fault) Remedy() string {
	if f.Damaged {
		return "jarvis repair"
	}
	return ""
}
