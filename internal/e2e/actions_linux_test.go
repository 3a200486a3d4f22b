package e2e

import (
	"fmt"
	"slices"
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

// BenchmarkHandsFree times whole sentences, from their words to the last result, beside the tools that they rest on.
func BenchmarkHandsFree(b *testing.B) {
	j := newJarvis(b, plainVoice).start()
	median := func(args ...string) float64 {
		var times []float64
		for range 15 {
			time.Sleep(250 * time.Millisecond) // the gate's own pace is not what is measured
			j.must("do", "hide_numbers")
			time.Sleep(50 * time.Millisecond)
			j.passOverEvents()
			j.must(args...)
			first := j.read
			next[event.ToolResult](j)
			began := j.all()[first].Time
			times = append(times, float64(j.all()[j.read-1].Time.Sub(began).Microseconds())/1000)
			next[event.Done](j)
		}
		slices.Sort(times)
		return times[len(times)/2]
	}
	openPage(b, `<h1>Shop</h1><button>Order</button><p style="margin-top:400px">Footer</p>`)
	j.do(event.OK, "read_screen")
	tool, words := median("do", "click_element", params("name", "order")), median("ask", "--quiet", "click the Order button")
	links := "<p style='font-size: 11px; line-height: 26px'>"
	for i := range 300 {
		links += fmt.Sprintf("<a href=#>Story %d</a> &emsp;", i)
	}
	openPage(b, links)
	j.do(event.OK, "read_screen")
	read, numbers := median("do", "read_screen"), median("ask", "--quiet", "show numbers")
	b.Log(j.tell("show numbers"))
	for unit, value := range map[string]float64{
		"ns/op": 0, "ms/click": tool, "words/click": words / tool, "ms/read": read, "numbers/read": numbers / read,
	} {
		b.ReportMetric(value, unit)
	}
}
