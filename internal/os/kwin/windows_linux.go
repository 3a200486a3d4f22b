package kwin

import (
	"fmt"
	"image"
	"math"
)

// Area is a rectangle in the desktop's logical pixels.
type Area struct{ X, Y, Width, Height float64 }

// Rectangle rounds it.
func (a Area) Rectangle() image.Rectangle {
	round := func(x float64) int { return int(math.Round(x)) }
	return image.Rect(round(a.X), round(a.Y), round(a.X+a.Width), round(a.Y+a.Height))
}

// Window is one that a task bar would show, or the active one.
type Window struct {
	ID                string // a UUID
	Title, Class      string
	PID               int
	Inside            Area // without its title bar
	Minimised, Active bool
}

const toArea = "const area = (r) => ({ x: r.x, y: r.y, width: r.width, height: r.height });"

// Windows lists them, the frontmost first.
func Windows() ([]Window, error) {
	return evaluate[[]Window](toArea + `
		const here = (w) => w.onAllDesktops || w.desktops.includes(workspace.currentDesktop);
		const listed = (w) => !w.deleted && (w.active || ((w.normalWindow || w.dialog) && w.managed && !w.skipTaskbar));
		return Array.from(workspace.stackingOrder).filter(listed).reverse().map((w) => ({
			id: String(w.internalId), title: w.caption, class: String(w.resourceClass), pid: w.pid, inside: area(w.clientGeometry),
			minimised: w.minimized || !here(w), active: w.active,
		}));`)
}

// Screens gives each monitor's area.
func Screens() ([]Area, error) {
	return evaluate[[]Area](toArea + "return Array.from(workspace.screens).map((s) => area(s.geometry));")
}

// Pointer is where the pointer is.
func Pointer() (image.Point, error) {
	return evaluate[image.Point]("return { x: Math.round(workspace.cursorPos.x), y: Math.round(workspace.cursorPos.y) };")
}

// Action is something that is done to a window.
type Action string

// The actions.
const (
	Focus        Action = "w.minimized = false; workspace.activeWindow = w;"
	Close        Action = "w.closeWindow();"
	Minimise     Action = "w.minimized = true;"
	Maximise            = Focus + "w.setMaximize(true, true);"
	LeftHalf            = untiled + "w.frameGeometry = { x: room.x, y: room.y, width: room.width / 2, height: room.height };"
	RightHalf           = untiled + "w.frameGeometry = { x: room.x + room.width / 2, y: room.y, width: room.width / 2, height: room.height };"
	ToNextScreen        = Focus + "workspace.slotWindowToNextScreen();"

	untiled = Focus + "w.setMaximize(false, false); const room = workspace.clientArea(KWin.MaximizeArea, w);"
)

// Do acts on a window, and reports whether it is still there.
func (w Window) Do(action Action) (found bool, err error) {
	const script = `const w = Array.from(workspace.stackingOrder).find((w) => String(w.internalId) === %q);
		if (w) { %s }
		return Boolean(w);`
	return evaluate[bool](fmt.Sprintf(script, w.ID, action))
}

// StepDesktop goes to the next or the previous one.
func StepDesktop(forward bool) error {
	way := map[bool]string{true: "Next", false: "Previous"}[forward]
	_, err := evaluate[bool]("workspace.slotSwitchDesktop" + way + "();")
	return err
}
