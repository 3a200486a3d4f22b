package mixer

import (
	"context"
	"math"
	"strings"
	"unsafe"

	"github.com/go-ole/go-ole"
	"golang.org/x/sys/windows"

	"jarvis/internal/os/com"
)

const (
	lowering        = 0.16 // the levels are linear, so this is 16 dB
	render, capture = 0, 1
)

// session is one program's use of a default device.
type session struct {
	id     string
	pid    uint32
	active bool
	volume *com.Object // ISimpleAudioVolume
}

// The methods of ISimpleAudioVolume.
const setMasterVolume, getMasterVolume = 3, 4

func eachSession(flow uintptr, visit func(session)) error {
	const getSessionEnumerator, getCount, getSession = 5, 3, 4
	return com.WithAudioDevice(flow, "{77AA99A0-1BD6-484F-8BC7-2C654C9A9B6F}", func(manager *com.Object) error {
		sessions, err := manager.Get(getSessionEnumerator)
		if err != nil {
			return err
		}
		defer sessions.Release()
		var count int32
		err = sessions.Call(getCount, uintptr(unsafe.Pointer(&count)))
		for i := range count {
			if control, err := sessions.Get(getSession, uintptr(i)); err == nil { // it may have just ended
				describe(control, visit)
				control.Release()
			}
		}
		return err
	})
}

var (
	sessionControl2ID = ole.NewGUID("{BFB7FF88-7239-4FC9-8FA2-07C950BE9C6D}")
	simpleVolumeID    = ole.NewGUID("{87CE5498-68D6-44E5-9215-6DA47EF883D8}")
)

func describe(control *com.Object, visit func(session)) {
	const queryInterface, getState, getInstanceIdentifier, getProcessID, active = 0, 3, 13, 14, 1
	details, err := control.Get(queryInterface, uintptr(unsafe.Pointer(sessionControl2ID)))
	if err != nil {
		return
	}
	defer details.Release()
	volume, err := control.Get(queryInterface, uintptr(unsafe.Pointer(simpleVolumeID)))
	if err != nil {
		return
	}
	defer volume.Release()
	var state int32
	var pid uint32
	var id *uint16
	if details.Call(getState, uintptr(unsafe.Pointer(&state))) != nil ||
		details.Call(getProcessID, uintptr(unsafe.Pointer(&pid))) != nil ||
		details.Call(getInstanceIdentifier, uintptr(unsafe.Pointer(&id))) != nil {
		return
	}
	defer windows.CoTaskMemFree(unsafe.Pointer(id))
	visit(session{id: windows.UTF16PtrToString(id), pid: pid, active: state == active, volume: volume})
}

func matching(wanted func(session) bool) (all []stream, err error) {
	err = eachSession(render, func(s session) {
		var level float32
		if wanted(s) && s.volume.Call(getMasterVolume, uintptr(unsafe.Pointer(&level))) == nil {
			program, _, _ := strings.Cut(s.id, "%b") // the device and the program's path come first
			all = append(all, stream{ID: s.id, Program: program, Levels: []float64{float64(level)}})
		}
	})
	return all, err
}

func streams(context.Context) ([]stream, error) { return matching(func(session) bool { return true }) }

func (s session) isOthers(own int) bool { return s.active && s.pid != 0 && int(s.pid) != own }

func playing(_ context.Context, own int) ([]stream, error) {
	return matching(func(s session) bool { return s.isOthers(own) })
}

func setLevels(id string, levels []float64) error {
	return eachSession(render, func(s session) {
		if s.id == id {
			_ = s.volume.Call(setMasterVolume, uintptr(math.Float32bits(float32(levels[0]))), 0) // it may have just ended
		}
	})
}

func recording(_ context.Context, own int) (found bool) {
	_ = eachSession(capture, func(s session) { found = found || s.isOthers(own) })
	return found
}

var queryNotificationState = windows.NewLazySystemDLL("shell32.dll").NewProc("SHQueryUserNotificationState")

// doNotDisturb covers a presentation and a full-screen game. Windows has no public call for its Focus switch.
func doNotDisturb(context.Context) bool {
	const fullScreenGame, presentation = 3, 4
	var state int32
	if queryNotificationState.Find() == nil {
		_, _, _ = queryNotificationState.Call(uintptr(unsafe.Pointer(&state)))
	}
	return state == fullScreenGame || state == presentation
}
