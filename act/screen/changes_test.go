package screen

import (
	"testing"

	"jarvis/act/desktop"
	"jarvis/internal/testbed/fakedesk"
)

func TestWhatIsNewInAWindowIsNumberedAndCanBeNamedSo(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t)
		heading := control(desktop.Label, "Orders", 300, 150)
		w := v.desk.Open("Browser", "Shop", heading, control("button", "Next", 300, 600))
		v.Does("read_screen", "")
		v.desk.Show(w, heading, control("button", "Edit", 300, 300), control("button", "Edit", 300, 600))
		v.Does("read_screen", `{"changes":true}`, "[#1 button Edit]\n[#2 button Edit]\n(gone: [button Next])")
		v.Does("click_element", `{"name":"#2"}`)
		fakedesk.Equal(t, v.desk.Input(w), clickAt(300, 600))
		v.desk.Show(w, heading, control("button", "Edit", 300, 300))
		v.Fails("click_element", `{"name":"#2"}`, "no longer where it was")
		v.Does("read_screen", "")
		v.Does("read_screen", `{"changes":true}`, "(nothing has changed)")
	})
}
