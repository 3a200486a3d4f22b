package com

import (
	"unsafe"

	"github.com/go-ole/go-ole"
)

// WithAudioDevice calls f with an interface of the default speaker (flow 0) or microphone (flow 1).
func WithAudioDevice(flow uintptr, iface string, f func(*Object) error) error {
	const getDefaultAudioEndpoint, activate, multimedia = 4, 3, 1
	return Do(func() error {
		devices, err := Create("{BCDE0395-E52F-467C-8E3D-C4579291692E}", "{A95664D2-9614-4F35-A746-DE8DB63617E6}")
		if err != nil {
			return err
		}
		defer devices.Release()
		device, err := devices.Get(getDefaultAudioEndpoint, flow, multimedia)
		if err != nil {
			return replies.Say("no_device").Because(err).Err()
		}
		defer device.Release()
		object, err := device.Get(activate, uintptr(unsafe.Pointer(ole.NewGUID(iface))), ole.CLSCTX_ALL, 0)
		if err != nil {
			return err
		}
		defer object.Release()
		return f(object)
	})
}
