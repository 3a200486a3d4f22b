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
	if initialise() {
		defer ole.CoUninitialize()
	}
	return f()
}

// initialise reports whether the thread now owes a call of CoUninitialize.
func initialise() bool {
	const alreadyInitialised = 1
	err := ole.CoInitializeEx(0, ole.COINIT_APARTMENTTHREADED)
	if failure, is := errors.AsType[*ole.OleError](err); is {
		return failure.Code() == alreadyInitialised
	}
	return err == nil
}
