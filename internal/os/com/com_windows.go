// Package com runs code on a thread that is set up for COM.
package com

import (
	"errors"
	"runtime"

	"github.com/go-ole/go-ole"
)

// Do calls f with COM initialised. Its objects must not outlive the call.
func Do(f func() error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	const alreadyInitialised = 1
	var failure *ole.OleError
	if err := ole.CoInitializeEx(0, ole.COINIT_APARTMENTTHREADED); err == nil || (errors.As(err, &failure) && failure.Code() == alreadyInitialised) {
		defer ole.CoUninitialize()
	}
	return f()
}
