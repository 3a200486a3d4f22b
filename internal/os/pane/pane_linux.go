package pane

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/ebitengine/purego"
)

type widget = uintptr

// toolkit is the little of GTK 3 that it takes. That is loaded only here, so Jarvis runs without it.
type toolkit struct {
	setName, setClass func(string)
	start             func(argc, argv uintptr) bool
	run               func()
	connect           func(to widget, signal string, handler, data, free uintptr, flags int32) uint64

	newWindow           func(kind int32) widget
	newBox              func(orientation, spacing int32) widget
	newLabel, newButton func(text string) widget
	newField            func() widget
	setTitle            func(window widget, title string)
	setBorder           func(container widget, width uint32)
	add                 func(container, child widget)
	showAll, present    func(widget)
	textOf              func(field widget) string
	isActive            func(window widget) bool
	quit                func()
}

func loadToolkit() (*toolkit, error) {
	library, err := purego.Dlopen("libgtk-3.so.0", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		return nil, fmt.Errorf("a window needs GTK 3: %w", err)
	}
	k := &toolkit{}
	for name, function := range map[string]any{
		"g_set_prgname": &k.setName, "gdk_set_program_class": &k.setClass, "gtk_init_check": &k.start, "gtk_main": &k.run,
		"gtk_main_quit": &k.quit, "g_signal_connect_data": &k.connect, "gtk_window_new": &k.newWindow, "gtk_box_new": &k.newBox,
		"gtk_label_new": &k.newLabel, "gtk_button_new_with_label": &k.newButton, "gtk_entry_new": &k.newField,
		"gtk_window_set_title": &k.setTitle, "gtk_container_set_border_width": &k.setBorder, "gtk_container_add": &k.add,
		"gtk_widget_show_all": &k.showAll, "gtk_window_present": &k.present, "gtk_entry_get_text": &k.textOf,
		"gtk_window_is_active": &k.isActive,
	} {
		purego.RegisterLibFunc(function, library, name)
	}
	return k, nil
}

func (k *toolkit) on(source widget, signal string, handle func()) {
	k.connect(source, signal, purego.NewCallback(handle), 0, 0, 0)
}

func show(spec Spec, tell func(State)) error {
	runtime.LockOSThread()
	k, err := loadToolkit()
	if err != nil {
		return err
	}
	k.setName(spec.Application)
	k.setClass(spec.Application)
	if !k.start(0, 0) {
		return errors.New("there is no display for a window")
	}
	const topLevel, vertical, gap = 0, 1, 16
	var state State
	window, box := k.newWindow(topLevel), k.newBox(vertical, gap)
	k.setTitle(window, spec.Title)
	k.setBorder(window, 2*gap)
	k.add(window, box)
	k.add(box, k.newLabel(spec.Text))
	k.on(window, "destroy", k.quit)
	k.on(window, "notify::is-active", func() {
		state.Focused = k.isActive(window)
		tell(state)
	})
	if spec.Button != "" {
		field, button := k.newField(), k.newButton(spec.Button)
		k.add(box, field)
		k.add(box, button)
		k.on(field, "changed", func() {
			state.Field = k.textOf(field)
			tell(state)
		})
		k.on(button, "clicked", func() {
			state.Presses++
			tell(state)
		})
	}
	k.showAll(window)
	k.present(window)
	k.run()
	return nil
}
