// Package sound opens the system's microphone and speaker.
package sound

import (
	"fmt"
	"os"
	"runtime"
	"time"
	"unsafe"

	"github.com/gen2brain/malgo"
)

// Device is an open, running device. Each has a connection of its own, so a new one also finds a restarted sound server.
type Device struct {
	name    string
	context *malgo.AllocatedContext
	device  *malgo.Device
}

// Period is how much sound each call of a device's function carries.
const Period = 20 * time.Millisecond

// Capture opens the default microphone. The samples given to deliver are valid only during the call.
func Capture(rate int, deliver func(samples []float32)) (*Device, error) {
	return open(malgo.Capture, "microphone", rate, func(_, in []byte, _ uint32) { deliver(floats(in)) })
}

// Playback opens the default speaker, which plays what fill writes.
func Playback(rate int, fill func(samples []float32)) (*Device, error) {
	return open(malgo.Playback, "speaker", rate, func(out, _ []byte, _ uint32) { fill(floats(out)) })
}

func floats(data []byte) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/4)
}

func open(kind malgo.DeviceType, noun string, rate int, data malgo.DataProc) (*Device, error) {
	// Unless back ends are named, miniaudio falls back to one that silently does nothing.
	backends := []malgo.Backend{malgo.BackendPulseaudio}
	if runtime.GOOS == "windows" {
		backends = []malgo.Backend{malgo.BackendWasapi}
	} else if _, err := os.Stat("/proc/asound/card0"); err == nil { // with no card, ALSA fills the terminal with complaints
		backends = append(backends, malgo.BackendAlsa)
	}
	context, err := malgo.InitContext(backends, malgo.ContextConfig{}, nil)
	if err != nil {
		return nil, fmt.Errorf("there is no %s, since no sound system is running", noun)
	}
	d := &Device{name: "the default " + noun, context: context}
	devices, _ := context.Devices(kind) // only for the name
	for _, info := range devices {
		if info.IsDefault != 0 {
			d.name = info.Name()
		}
	}
	config := malgo.DefaultDeviceConfig(kind)
	config.SampleRate, config.PeriodSizeInMilliseconds = uint32(rate), uint32(Period.Milliseconds())
	config.Capture.Format, config.Capture.Channels = malgo.FormatF32, 1
	config.Playback.Format, config.Playback.Channels = malgo.FormatF32, 1
	if len(devices) == 0 {
		err = malgo.ErrNoDevice
	} else if d.device, err = malgo.InitDevice(context.Context, config, malgo.DeviceCallbacks{Data: data}); err == nil {
		err = d.device.Start()
	}
	if err != nil {
		d.Close()
		return nil, fmt.Errorf("no %s could be opened (%w); check that one is plugged in and allowed in the system's sound settings", noun, err)
	}
	return d, nil
}

// Name is the device's name in the system's sound settings.
func (d *Device) Name() string { return d.name }

// Close releases the device. It gives up waiting after a moment, since miniaudio hangs once the sound server has died.
func (d *Device) Close() {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		if d.device != nil {
			d.device.Uninit()
		}
		if d.context.Uninit() == nil {
			d.context.Free()
		}
	}()
	select {
	case <-closed:
	case <-time.After(300 * time.Millisecond):
	}
}
