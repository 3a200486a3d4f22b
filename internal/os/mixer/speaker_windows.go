package mixer

import (
	"context"
	"math"
	"unsafe"

	"jarvis/internal/os/com"
)

// The methods of IAudioEndpointVolume.
const setScalar, getScalar, setMute, getMute = 7, 9, 14, 15

// withVolume calls f with the default speaker's IAudioEndpointVolume.
func withVolume(f func(volume *com.Object) error) error {
	return com.WithAudioDevice(render, "{5CDF2C82-841E-4546-9722-0CF74078229A}", f)
}

// Speaker reads the default speaker's volume.
func Speaker(context.Context) (Loudness, error) {
	var level float32
	var muted int32
	err := withVolume(func(volume *com.Object) error {
		if err := volume.Call(getScalar, uintptr(unsafe.Pointer(&level))); err != nil {
			return err
		}
		return volume.Call(getMute, uintptr(unsafe.Pointer(&muted)))
	})
	return Loudness{Percent: int(level*100 + 0.5), Muted: muted != 0}, err
}

// SetSpeaker sets the default speaker's volume.
func SetSpeaker(_ context.Context, l Loudness) error {
	var muted uintptr
	if l.Muted {
		muted = 1
	}
	return withVolume(func(volume *com.Object) error {
		// Go puts the first four arguments of a call in the floating-point registers as well.
		if err := volume.Call(setScalar, uintptr(math.Float32bits(float32(l.Percent)/100)), 0); err != nil {
			return err
		}
		return volume.Call(setMute, muted, 0)
	})
}
