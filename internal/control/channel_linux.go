package control

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"jarvis/internal/base/home"
)

const socketName = "control.sock"

// throughFolder names the socket by way of its open folder, since a socket's path may have only 107 bytes.
func throughFolder[T any](h home.Home, use func(network, address string) (T, error)) (none T, err error) {
	dir, err := os.Open(h.RunDir())
	if err != nil {
		return none, err
	}
	defer dir.Close()
	return use("unix", fmt.Sprintf("/proc/self/fd/%d/%s", dir.Fd(), socketName))
}

func listen(h home.Home) (net.Listener, error) {
	path := filepath.Join(h.RunDir(), socketName)
	if err := errors.Join(os.Chmod(h.RunDir(), 0o700), os.RemoveAll(path)); err != nil { // a killed copy leaves its socket
		return nil, err
	}
	listener, err := throughFolder(h, net.Listen)
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, err)
	}
	listener.(*net.UnixListener).SetUnlinkOnClose(false) // by then its address names another folder
	return listener, os.Chmod(path, 0o600)
}

func dial(h home.Home) (net.Conn, error) { return throughFolder(h, net.Dial) }
