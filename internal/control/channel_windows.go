package control

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/Microsoft/go-winio"
	"golang.org/x/sys/windows"

	"jarvis/internal/base/home"
)

func pipeName(h home.Home) string {
	return fmt.Sprintf(`\\.\pipe\jarvis-%.12x`, sha256.Sum256([]byte(strings.ToLower(h.DataDir))))
}

func user() (*windows.SID, error) {
	token, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	return token.User.Sid, nil
}

func listen(h home.Home) (net.Listener, error) {
	sid, err := user()
	if err != nil {
		return nil, err
	}
	onlyTheUser := fmt.Sprintf("O:%[1]sD:P(A;;GA;;;%[1]s)", sid)
	listener, err := winio.ListenPipe(pipeName(h), &winio.PipeConfig{SecurityDescriptor: onlyTheUser})
	if err == nil {
		// The library's first instance only holds the name. Wine lets a client connect to it and wait for ever, so it is
		// taken here, for as long as the process lives. On Windows this finds the pipe busy.
		_, _ = windows.CreateFile(windows.StringToUTF16Ptr(pipeName(h)), windows.GENERIC_READ, 0, nil, windows.OPEN_EXISTING, 0, 0)
	}
	return listener, err
}

// dial checks whose pipe it is, since any user may make one of that name first.
func dial(h home.Home) (net.Conn, error) {
	conn, err := winio.DialPipe(pipeName(h), nil)
	if err != nil {
		return nil, err
	}
	pipe := windows.Handle(conn.(interface{ Fd() uintptr }).Fd())
	security, err := windows.GetSecurityInfo(pipe, windows.SE_KERNEL_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err == nil {
		owner, _, _ := security.Owner()
		sid, _ := user()
		if owner != nil && sid != nil && owner.Equals(sid) {
			return conn, nil
		}
	}
	return nil, errors.Join(errors.New("the pipe belongs to another user"), err, conn.Close())
}
