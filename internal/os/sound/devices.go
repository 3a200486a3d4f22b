package sound

import (
	"bytes"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/gen2brain/malgo"
)

// Kind is a microphone or a speaker.
type Kind string

// The kinds.
const (
	Microphone Kind = "microphone"
	Speaker    Kind = "speaker"
)

func (k Kind) native() malgo.DeviceType {
	if k == Microphone {
		return malgo.Capture
	}
	return malgo.Playback
}

// Info describes a device.
type Info struct {
	Name      string `json:"name"` // as in the system's sound settings
	Default   bool   `json:"default"`
	Bluetooth bool   `json:"bluetooth"`

	id malgo.DeviceID
}

// address is the sound server's own name for the device.
func (i Info) address() string { return string(bytes.TrimRight(i.id[:], "\x00")) }

var bluetooth = regexp.MustCompile(`(?i)bluez|bluetooth|hands-free|^headset \(`)

func connect(kind Kind) (*malgo.AllocatedContext, error) {
	// Unless back ends are named, miniaudio falls back to one that silently does nothing.
	backends := []malgo.Backend{malgo.BackendPulseaudio}
	if runtime.GOOS == "windows" {
		backends = []malgo.Backend{malgo.BackendWasapi}
	} else if _, err := os.Stat("/proc/asound/card0"); err == nil { // with no card, ALSA fills the terminal with complaints
		backends = append(backends, malgo.BackendAlsa)
	}
	context, err := malgo.InitContext(backends, malgo.ContextConfig{}, nil)
	if err != nil {
		return nil, replies.Say("no_system").Text("kind", string(kind)).Err()
	}
	return context, nil
}

func list(context *malgo.AllocatedContext, kind Kind) (all []Info) {
	devices, _ := context.Devices(kind.native()) // a failure is the same as having none
	for _, d := range devices {
		info := Info{Name: d.Name(), Default: d.IsDefault != 0, id: d.ID}
		info.Bluetooth = bluetooth.MatchString(info.Name + " " + info.address())
		all = append(all, info)
	}
	return all
}

// List returns the devices that are there now.
func List(kind Kind) ([]Info, error) {
	context, err := connect(kind)
	if err != nil {
		return nil, err
	}
	defer (&Device{context: context}).Close()
	return list(context, kind), nil
}

// Choose returns the device with the wanted name, or a part of it. If there is none, it returns the default.
func Choose(devices []Info, wanted string) (chosen Info, found bool) {
	wanted = strings.ToLower(strings.TrimSpace(wanted))
	for _, fits := range []func(Info) bool{
		func(d Info) bool { return strings.EqualFold(d.Name, wanted) || strings.EqualFold(d.address(), wanted) },
		func(d Info) bool { return strings.Contains(strings.ToLower(d.Name), wanted) },
	} {
		i := slices.IndexFunc(devices, fits)
		if i >= 0 && wanted != "" {
			return devices[i], true
		}
	}
	if i := slices.IndexFunc(devices, func(d Info) bool { return d.Default }); i >= 0 {
		return devices[i], false
	}
	return Info{Name: "the default device"}, false
}
