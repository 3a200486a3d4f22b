package native

import (
	"image"

	"github.com/go-vgo/robotgo"
	"github.com/jezek/xgb/xinerama"
	"github.com/jezek/xgb/xtest"

	"jarvis/act/desktop"
	"jarvis/act/desktop/atspi"
	"jarvis/internal/os/x11"
)

type xDesktop struct {
	robot
	atspi.Reader
	x *x11.Display
}

// Open connects to the X server.
func Open() (desktop.Desktop, error) {
	x, err := x11.Open()
	if err != nil {
		return nil, err
	}
	if err := xtest.Init(x.Conn()); err != nil {
		x.Close()
		return nil, err
	}
	return &xDesktop{x: x}, nil
}

// Monitors are in the root window's coordinates, as the pointer and the windows are. robotgo's own start at the first
// monitor instead.
func (d *xDesktop) Monitors() []image.Rectangle {
	var monitors []image.Rectangle
	if d.x.ExtInitialized("XINERAMA") { // xgbutil has set it up where the server has it
		if reply, err := xinerama.QueryScreens(d.x.Conn()).Reply(); err == nil {
			for _, s := range reply.ScreenInfo {
				monitors = append(monitors, image.Rect(0, 0, int(s.Width), int(s.Height)).Add(image.Pt(int(s.XOrg), int(s.YOrg))))
			}
		}
	}
	if monitors == nil {
		return []image.Rectangle{{Max: image.Pt(robotgo.GetScreenSize())}}
	}
	return monitors
}

func (d *xDesktop) Capture(area image.Rectangle) (image.Image, error) {
	return d.robot.Capture(area.Sub(d.Monitors()[0].Min))
}
