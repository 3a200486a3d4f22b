package e2e

import (
	"testing"
	"time"

	"jarvis/internal/base/event"
)

// BenchmarkActions times tools in the running program, from a call's entry into the gate to its result.
func BenchmarkActions(b *testing.B) {
	j := newJarvis(b, "").start()
	j.put("bench/notes.txt", "a line\n")
	measure := func(name string, calls ...[2]string) {
		b.Run(name, func(b *testing.B) {
			var total time.Duration
			for i := 0; b.Loop(); i++ {
				time.Sleep(200 * time.Millisecond) // the gate's own pace is not what is measured
				j.passOverEvents()
				j.do(event.OK, "--yes", calls[i%len(calls)][0], calls[i%len(calls)][1])
				next[event.Executing](j)
				began := j.all()[j.read-1].Time
				next[event.ToolResult](j)
				total += j.all()[j.read-1].Time.Sub(began)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(total.Microseconds())/1000/float64(b.N), "ms/action")
		})
	}
	openEditor(j)
	for _, call := range [][2]string{
		{"click", `{"x":640,"y":400}`}, {"drag", `{"x1":600,"y1":400,"x2":700,"y2":420}`}, {"scroll", `{"amount":-3}`},
		{"type_text", params("text", "The quick brown fox jumps over the lazy dog.")}, {"hotkey", params("keys", "ctrl+a")},
		{"screenshot", "{}"}, {"read_screen", "{}"}, {"list_running_apps", "{}"}, {"focus_window", params("name", "mousepad")},
		{"get_system_info", "{}"}, {"set_clipboard", params("text", "x")}, {"get_clipboard", "{}"},
		{"read_file", params("path", "bench/notes.txt")}, {"write_file", params("path", "bench/notes.txt", "content", "x")},
		{"find_files", params("name", "notes")},
	} {
		measure(call[0], call)
	}
	measure("volume", [2]string{"volume", params("action", "down")}, [2]string{"volume", params("action", "up")})
	openPage(b, `<h1>Shop</h1><button>Order</button><p style="margin-top:400px">Footer</p>`)
	j.do(event.OK, "read_screen")
	measure("read_screen in Chromium", [2]string{"read_screen", "{}"})
	measure("click_element in Chromium", [2]string{"click_element", params("name", "order")})
}
