package mixer

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/jfreymuth/pulse/proto"
)

// answerTime is how long the sound server may take to answer.
const answerTime = 3 * time.Second

// withServer gives f a connection of its own to PulseAudio or PipeWire, so a restart of the server leaves nothing stale.
// It does without proto.Connect, whose client has no Callback yet and so crashes the process if the server hangs up early.
func withServer(ctx context.Context, f func(server *proto.Client) error) error {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	conn, err := dial(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	context.AfterFunc(ctx, func() { _ = conn.Close() }) // which ends a request that waits

	server := &proto.Client{Callback: func(any) {}}
	server.SetTimeout(answerTime)
	server.Open(&packets{ReadWriter: conn})
	if err := greet(server); err != nil {
		return err
	}
	return f(server)
}

func greet(server *proto.Client) error {
	var accepted proto.AuthReply
	if err := server.Request(&proto.Auth{Version: server.Version(), Cookie: cookie()}, &accepted); err != nil {
		return err
	}
	server.SetVersion(accepted.Version)
	name := proto.PropList{"application.name": proto.PropListString("Jarvis")}
	return server.Request(&proto.SetClientName{Props: name}, &proto.SetClientNameReply{})
}

// cookie is the user's key to the server. One that asks for none takes any of the right size.
func cookie() []byte {
	const size = 256
	for _, path := range []string{os.Getenv("PULSE_COOKIE"), userFile("cookie")} {
		key, _ := os.ReadFile(path) // a missing file gives no key
		if len(key) == size {
			return key
		}
	}
	return make([]byte, size)
}

func userFile(name string) string {
	settings, _ := os.UserConfigDir() // without one, the file is not found
	return filepath.Join(settings, "pulse", name)
}

func dial(ctx context.Context) (net.Conn, error) {
	failure := errors.New("no sound server was found")
	for _, server := range servers() {
		network, address := endpoint(server)
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err == nil {
			return conn, nil
		}
		failure = err
	}
	return nil, failure
}

var defaultServer = regexp.MustCompile(`(?m)^\s*default-server\s*=(.*\S.*)$`)

// servers lists the addresses to try, as PulseAudio's own library does.
func servers() []string {
	if named := os.Getenv("PULSE_SERVER"); named != "" {
		return strings.Fields(named)
	}
	for _, path := range []string{userFile("client.conf"), "/etc/pulse/client.conf"} {
		settings, _ := os.ReadFile(path) // most machines name no server
		if found := defaultServer.FindSubmatch(settings); found != nil {
			return strings.Fields(string(found[1]))
		}
	}
	const systemWide = "/run/pulse/native"
	if _, err := os.Stat(systemWide); err == nil {
		return append(usersSockets(), systemWide)
	}
	return usersSockets()
}

func usersSockets() []string {
	if dir := os.Getenv("PULSE_RUNTIME_PATH"); dir != "" {
		return []string{filepath.Join(dir, "native")}
	}
	if dir := os.Getenv("XDG_RUNTIME_DIR"); dir != "" {
		return []string{filepath.Join(dir, "pulse", "native")}
	}
	found, _ := filepath.Glob(userFile("*-runtime/native")) // with none, dial says so
	return found
}

// endpoint reads one of PulseAudio's server strings: a socket's path, or a host with or without its port.
func endpoint(server string) (network, address string) {
	server = server[strings.Index(server, "}")+1:] // a machine's name may stand before it
	if path := strings.TrimPrefix(server, "unix:"); filepath.IsAbs(path) {
		return "unix", path
	}
	network, address, _ = strings.Cut(server, ":")
	if network != "tcp" && network != "tcp4" && network != "tcp6" {
		network, address = "tcp", server
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		address = net.JoinHostPort(strings.Trim(address, "[]"), "4713")
	}
	return network, address
}
