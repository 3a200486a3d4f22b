// Package desk starts a throw-away headless desktop: X11 with a window manager, a panel with a tray, notices, a session
// bus, and a sound server with a virtual microphone (the sink "mic") and speaker (the sink "speaker").
package desk

import (
	"bufio"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"jarvis/installer/models"
	"jarvis/internal/base/child"
)

//go:embed panel.xml
var panelSettings []byte

// callersOwn begin the variables that lead back to the caller's own desktop, or carry its looks and its choice of programs.
var callersOwn = []string{
	"XDG_", "WAYLAND_", "DBUS_", "PULSE_", "AT_SPI_", "DISPLAY=", "XAUTHORITY=", "SESSION_MANAGER=", "NO_AT_BRIDGE=",
	"FONTCONFIG_", "FREETYPE_", "GTK_", "GDK_", "DESKTOP_SESSION=", "GNOME_", "KDE_", "MATE_", "LXQT_",
}

// Desk is a running desktop.
type Desk struct {
	Env    []string // the environment of a program on this desktop
	Home   string
	Bus    string  // the address of its session bus
	Person *Person // on Wayland only

	dir          string
	programs     []*child.Process
	panel, sound *child.Process
	leave        func() // ends the Person's work
}

// BareEnv is this program's environment, less all that belongs to its desktop.
func BareEnv() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return slices.ContainsFunc(callersOwn, func(prefix string) bool { return strings.HasPrefix(entry, prefix) })
	})
	return append(env, "LC_ALL=C.UTF-8")
}

// Start returns once the desktop is ready for use.
func Start() (*Desk, error) { return start((*Desk).bootX11) }

func start(boot func(d *Desk, runtimeDir string) error) (*Desk, error) {
	cache, err := models.Open()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "jarvis-desk-")
	if err != nil {
		return nil, err
	}
	d := &Desk{dir: dir, Home: filepath.Join(dir, "home")}
	runtimeDir := filepath.Join(dir, "run")
	d.Bus = "unix:path=" + filepath.Join(runtimeDir, "bus")
	d.Env = append(BareEnv(), "HOME="+d.Home, "XDG_RUNTIME_DIR="+runtimeDir, "XDG_SESSION_TYPE=x11",
		"JARVIS_MODELS="+cache.Dir, "PULSE_SERVER=unix:"+filepath.Join(runtimeDir, "pulse.sock"))
	err = errors.Join(os.Mkdir(runtimeDir, 0o700), os.Mkdir(d.Home, 0o755), boot(d, runtimeDir), d.bootSound(runtimeDir))
	if err != nil {
		d.Close()
		return nil, fmt.Errorf("starting the headless desktop: %w", err)
	}
	return d, nil
}

func (d *Desk) bootSound(runtimeDir string) error {
	err := d.start(d.Command("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no",
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+runtimeDir+"/pulse.sock",
		"-L", "module-null-sink sink_name=speaker norewinds=1 sink_properties=device.description=Speaker",
		"-L", "module-null-sink sink_name=mic norewinds=1 sink_properties=device.description=Microphone"))
	if err != nil {
		return err
	}
	d.sound = d.programs[len(d.programs)-1]
	if err := d.retry("pactl", "set-default-sink", "speaker"); err != nil {
		return err
	}
	return d.retry("pactl", "set-default-source", "mic.monitor")
}

// RestartSound kills the sound server, and starts another.
func (d *Desk) RestartSound() error {
	d.sound.Kill()
	return d.bootSound(filepath.Join(d.dir, "run"))
}

func (d *Desk) bootX11(string) error {
	share := filepath.Join(d.dir, "share")
	variables, err := makeShare(share)
	if err != nil {
		return err
	}
	d.Env = append(d.Env, variables...)
	panel := filepath.Join(d.Home, ".config/xfce4/xfconf/xfce-perchannel-xml/xfce4-panel.xml")
	if err := errors.Join(os.MkdirAll(filepath.Dir(panel), 0o755), os.WriteFile(panel, panelSettings, 0o644)); err != nil {
		return err
	}
	display := []string{"-displayfd", "3", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"}
	if err := d.startAnnouncing("DISPLAY=:", "Xvfb", display...); err != nil {
		return err
	}
	bus := []string{"--config-file=" + share + "/bus.conf", "--nofork", "--print-address=3", "--address=" + d.Bus}
	if err := d.startAnnouncing("DBUS_SESSION_BUS_ADDRESS=", "dbus-daemon", bus...); err != nil {
		return err
	}
	for _, command := range [][]string{
		{"openbox"}, {"dunst"}, {"xfce4-panel", "--sm-client-disable"},
	} {
		if err := d.start(d.Command(command[0], command[1:]...)); err != nil {
			return err
		}
	}
	d.panel = d.programs[len(d.programs)-1]
	busCall := []string{"dbus-send", "--session", "--print-reply"}
	for _, probe := range [][]string{
		{"xdotool", "get_num_desktops"},
		{"xdotool", "mousemove", "640", "400"},
		append(busCall, "--dest=org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties.Set",
			"string:org.a11y.Status", "string:IsEnabled", "variant:boolean:true"),
		append(busCall, "--dest=org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher", "org.freedesktop.DBus.Peer.Ping"),
	} {
		if err := d.retry(probe...); err != nil {
			return err
		}
	}
	return nil
}

// StopPanel ends the panel, and returns what starts it again.
func (d *Desk) StopPanel() (restore func()) {
	d.panel.Kill()
	return sync.OnceFunc(func() {
		if d.start(d.Command("xfce4-panel", "--sm-client-disable")) == nil { // it has started before
			d.panel = d.programs[len(d.programs)-1]
		}
	})
}

// Command returns a command that runs on the desktop.
func (d *Desk) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = slices.Clone(d.Env)
	return cmd
}

func (d *Desk) start(cmd *exec.Cmd) error {
	p, err := child.Start(cmd)
	if err == nil {
		d.programs = append(d.programs, p)
	}
	return err
}

// startAnnouncing starts a server that writes its address to descriptor 3, and adds that to the environment.
func (d *Desk) startAnnouncing(variable, program string, args ...string) error {
	r, w, err := os.Pipe()
	if err != nil {
		return err
	}
	defer r.Close()
	var complaint child.Tail
	cmd := d.Command(program, args...)
	cmd.ExtraFiles, cmd.Stderr = []*os.File{w}, &complaint
	if err := errors.Join(d.start(cmd), w.Close()); err != nil {
		return err
	}
	address, err := bufio.NewReader(r).ReadString('\n')
	if err != nil {
		return fmt.Errorf("%s did not start: %s", program, complaint.LastLines(5))
	}
	d.Env = append(d.Env, variable+strings.TrimSpace(address))
	return nil
}

func (d *Desk) retry(command ...string) error {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(30 * time.Millisecond) {
		out, err := d.Command(command[0], command[1:]...).CombinedOutput()
		if err == nil {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("%s: %w: %s", strings.Join(command, " "), err, out)
		}
	}
}

// Close ends the desktop and deletes its home folder.
func (d *Desk) Close() {
	if d.leave != nil {
		d.leave()
	}
	for _, p := range slices.Backward(d.programs) {
		p.Kill()
	}
	_ = os.RemoveAll(d.dir) // it is in the temporary folder in any case
}
