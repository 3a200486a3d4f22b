// Package sound opens the system's microphone and speaker.
package sound

// #include <stdlib.h>
import "C"

import (
	"time"
	"unsafe"

	"github.com/gen2brain/malgo"

	"jarvis/internal/base/audio"
)

// Device is an open, running device. Each has a connection of its own, so a new one also finds a restarted sound server.
type Device struct {
	name    string
	context *malgo.AllocatedContext
	device  *malgo.Device
}

// A period is how much sound each call of a device's function carries. Each call wakes Go's scheduler, which costs more
// than all that is done with the sound, so a microphone that is open all day has the longer one.
const Period, SparingPeriod = 20 * time.Millisecond, 80 * time.Millisecond

// Capture opens the named microphone, or else the default. The samples given to deliver are valid only during the call.
func Capture(name string, rate int, period time.Duration, deliver func(samples []float32)) (*Device, error) {
	return open(Microphone, name, rate, period, func(_, in []byte, frames uint32) {
		if samples := floats(in); frames > 0 {
			deliver(audio.Mono(samples, len(samples)/int(frames)))
		}
	})
}

// Playback opens the named speaker, or else the default. It plays what fill writes.
func Playback(name string, rate int, fill func(samples []float32)) (*Device, error) {
	return open(Speaker, name, rate, Period, func(out, _ []byte, _ uint32) { fill(floats(out)) })
}

func floats(data []byte) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/4)
}

func open(kind Kind, name string, rate int, period time.Duration, data malgo.DataProc) (*Device, error) {
	context, err := connect(kind)
	if err != nil {
		return nil, err
	}
	devices := list(context, kind)
	info, named := Choose(devices, name)
	d := &Device{name: info.Name, context: context}
	config := malgo.DefaultDeviceConfig(kind.native())
	config.SampleRate, config.PeriodSizeInMilliseconds = uint32(rate), uint32(period.Milliseconds())
	config.Capture.Format = malgo.FormatF32 // with all its channels, since the voice may be on only one
	config.Playback.Format, config.Playback.Channels = malgo.FormatF32, 1
	if named { // a device that is not named moves when the system's default does
		id := info.id.Pointer()
		defer C.free(id)
		config.Capture.DeviceID, config.Playback.DeviceID = id, id
	}
	err = malgo.ErrNoDevice
	if len(devices) > 0 {
		err = d.start(config, data)
	}
	if err != nil {
		d.Close()
		return nil, replies.Say("not_opened").Text("kind", string(kind)).Because(err).Err()
	}
	return d, nil
}

func (d *Device) start(config malgo.DeviceConfig, data malgo.DataProc) (err error) {
	d.device, err = malgo.InitDevice(d.context.Context, config, malgo.DeviceCallbacks{Data: data})
	if err != nil {
		return err
	}
	return d.device.Start()
}

// Name is the device's name in the system's sound settings.
func (d *Device) Name() string { return d.name }

// Close releases the device. It gives up waiting after a moment, since a sound server may hang.
func (d *Device) Close() {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		if d.device != nil {
			_ = d.device.Stop() // only this wakes a thread that waits on a dead server, and Uninit waits for that thread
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
