package screen

import (
	"testing"
	"time"

	"jarvis/act/desktop"
	"jarvis/internal/testbed/fakedesk"
)

func TestADragIsDoneOnlyIfTheWindowChanges(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		const toArchive = `{"from":"notes","to":"Archive"}`
		v, archive := newViewer(t), control(desktop.Item, "Archive", 300, 200)
		w := v.desk.Open("Files", "Papers", archive, control(desktop.Item, "notes", 500, 200))
		v.Fails("drag_element", toArchive, "I see no change")
		fakedesk.Equal(t, v.desk.Input(w), "left down at 500,200; left up at 300,200")

		time.AfterFunc(time.Second, func() { v.desk.Show(w, archive) })
		v.Does("drag_element", toArchive, "Done.")
	})
}

func TestADragOfWhatOnlyThePixelsShowIsNotJudgedByTheTree(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		v := newViewer(t)
		v.words = append(printed("Queen", 50, 50), printed("King", 250, 50)...)
		w := v.desk.Open("Game", "Patience")
		v.Does("drag_element", `{"from":"Queen","to":"King"}`, "Done.")
		fakedesk.Equal(t, v.desk.Input(w), "left down at 150,150; left up at 350,150")
	})
}
