package com

import (
	"runtime"
	"syscall"
	"unsafe"

	"github.com/go-ole/go-ole"
)

// Object is a COM interface that has no IDispatch. Its methods are called by their place in its table, where IUnknown's
// three come first.
type Object struct{ table *[128]uintptr }

// Create makes an object of a class.
func Create(class, iface string) (*Object, error) {
	unknown, err := ole.CreateInstance(ole.NewGUID(class), ole.NewGUID(iface))
	return (*Object)(unsafe.Pointer(unknown)), err
}

// Call calls a method.
//
//go:uintptrescapes
func (o *Object) Call(method int, args ...uintptr) error {
	result, _, _ := syscall.SyscallN(o.table[method], append([]uintptr{uintptr(unsafe.Pointer(o))}, args...)...)
	if int32(result) < 0 {
		return ole.NewError(result)
	}
	return nil
}

// Get calls a method whose last argument receives another object.
//
//go:uintptrescapes
func (o *Object) Get(method int, args ...uintptr) (*Object, error) {
	out := new(*Object)
	var pin runtime.Pinner // keeps it off the stack, which may move while its address is only a number
	pin.Pin(out)
	defer pin.Unpin()
	if err := o.Call(method, append(args, uintptr(unsafe.Pointer(out)))...); err != nil {
		return nil, err
	}
	if *out == nil {
		return nil, ole.NewError(ole.E_POINTER)
	}
	return *out, nil
}

// Release lets go of the object.
func (o *Object) Release() { _ = o.Call(2) } // its result is a count
