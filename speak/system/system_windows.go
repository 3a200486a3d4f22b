// Package system speaks in the voice that the operating system has, which needs no model.
package system

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/go-ole/go-ole"
	"github.com/go-ole/go-ole/oleutil"

	"jarvis/internal/base/audio"
	"jarvis/internal/os/com"
)

func create(class string) (*ole.IDispatch, error) {
	unknown, err := oleutil.CreateObject(class)
	if err != nil {
		return nil, err
	}
	defer unknown.Release()
	return unknown.QueryInterface(ole.IID_IDispatch)
}

// Synthesise speaks one sentence with SAPI.
func Synthesise(_ context.Context, sentence string, speed float32) (audio.Clip, error) {
	dir, err := os.MkdirTemp("", "jarvis-voice-")
	if err != nil {
		return audio.Clip{}, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "speech.wav")
	if err := com.Do(func() error { return write(file, sentence, speed) }); err != nil {
		return audio.Clip{}, fmt.Errorf("the system's voice failed: %w", err)
	}
	return audio.ReadWAV(file)
}

func write(file, sentence string, speed float32) error {
	const createForWrite, isNotXML = 3, 16
	voice, err := create("SAPI.SpVoice")
	if err != nil {
		return err
	}
	defer voice.Release()
	stream, err := create("SAPI.SpFileStream")
	if err != nil {
		return err
	}
	defer stream.Release()
	if _, err := stream.CallMethod("Open", file, createForWrite); err != nil {
		return err
	}
	defer func() { _, _ = stream.CallMethod("Close") }()                             // a broken file is found when it is read
	_, _ = voice.PutProperty("Rate", int32(10*math.Log(float64(speed))/math.Log(3))) // 10 is three times as fast
	if _, err := oleutil.PutPropertyRef(voice, "AudioOutputStream", stream); err != nil {
		return err
	}
	_, err = voice.CallMethod("Speak", sentence, isNotXML)
	return err
}
