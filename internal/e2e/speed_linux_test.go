package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"jarvis/installer/models"
	"jarvis/internal/base/event"
	"jarvis/internal/base/store"
)

func report(b *testing.B, value float64, unit string) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(value, unit)
}

// BenchmarkStart times a start up to the line that names the key, which is then bound.
func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		j := newJarvis(b, "")
		cmd := j.command()
		cmd.Stderr = &j.stderr
		p := background(b, cmd)
		eventually(b, "the key", func() bool { return strings.Contains(j.stderr.LastLines(3), "Hold") })
		p.Kill()
	}
}

func BenchmarkIdle(b *testing.B) {
	talk := recordings(b, "speech/libri_*")
	for _, c := range []struct{ name, settings string }{
		{name: "name off"}, {name: "name on", settings: "listen.wake = true"}, {name: "people talking", settings: "listen.wake = true"},
	} {
		b.Run(c.name, func(b *testing.B) {
			j := newJarvis(b, "model.unload_after_seconds = 3\n"+c.settings).start()
			time.Sleep(15 * time.Second)
			if c.name == "people talking" {
				background(b, screen(b).Command("sh", append([]string{"-c", `for f; do paplay --device=mic "$f"; done`, "sh"}, talk...)...))
			}
			self := &process.Process{Pid: int32(j.pid)}
			j.must("settings", "model.unload_after_seconds", "900")
			time.Sleep(4 * time.Second)
			self.Percent(0)
			time.Sleep(40 * time.Second)
			busy, _ := self.Percent(0)
			report(b, busy, "%core")
			report(b, float64(j.vitals().megabytes), "MB")
		})
	}
}

// BenchmarkMemory reports the most that is held while a command, a doubtful word and a long sentence are heard, and what is
// left after unloading.
func BenchmarkMemory(b *testing.B) {
	for name, settings := range map[string]string{"name off": "", "name on": "listen.wake = true"} {
		b.Run(name, func(b *testing.B) {
			j := newJarvis(b, settings).start()
			most := 0
			for _, clip := range []string{"command_timer-status", "word_nine_563aa4e6_nohash_2", "libri_3080-5032-0006", "command_pause"} {
				j.speakInto(talkKey, shared(b, "speech/"+clip+".wav"))
				next[event.Done](j)
				most = max(most, j.vitals().megabytes)
			}
			report(b, float64(most), "held-MB")
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", j.pid))
			_, peak, _ := strings.Cut(string(status), "VmHWM:")
			var kilobytes float64
			fmt.Sscan(peak, &kilobytes)
			report(b, kilobytes/1024, "peak-MB")
			j.must("settings", "model.unload_after_seconds", "1")
			j.tap()
			time.Sleep(4 * time.Second)
			report(b, float64(j.vitals().megabytes), "unloaded-MB")
		})
	}
}

// between times a turn from its first event to the first of another type.
func between[T event.Body](j *jarvis, args ...string) float64 {
	j.passOverEvents()
	background(j.t, j.command(args...))
	first := j.read
	within(10*patience, func() bool { return len(bodies[T](j.all()[first:])) > 0 }) // a cold model outlasts one wait
	next[T](j)
	took := j.all()[j.read-1].Time.Sub(j.all()[first].Time)
	j.read = first
	next[event.Done](j)
	time.Sleep(300 * time.Millisecond)
	return float64(took.Milliseconds())
}

// usual is the median of five times to a tool's result.
func usual(j *jarvis, args ...string) float64 {
	var times []float64
	for range 5 {
		times = append(times, between[event.ToolResult](j, args...))
	}
	return median(times)
}

func (j *jarvis) tap() {
	j.must("talk")
	next[event.Listening](j)
	j.must("stop")
	next[event.Done](j)
	time.Sleep(300 * time.Millisecond)
}

// BenchmarkModel needs SmolLM2-1.7B in the cache.
func BenchmarkModel(b *testing.B) {
	command := shared(b, "speech/command_cancel-all-timers.wav")
	cache, _ := models.Open()
	j := newJarvis(b, "model.local = 'smollm2-1.7b'").withModel()
	j.env = append(j.env, "JARVIS_MODELS="+cache.Dir)
	os.Remove(j.home + "/prefix") // so that the first answer is a cold one
	j.start()
	report(b, between[event.Speaking](j, "ask", "What is the capital of France?"), "cold-ms")
	report(b, between[event.Speaking](j, "ask", "What is the capital of Spain?"), "warm-ms")
	unloaded := func(question string) float64 {
		j.must("settings", "model.unload_after_seconds", "1")
		j.tap() // loads it with that setting
		eventually(b, "the unloading", func() bool { return llamaServer(j.pid) == nil })
		j.must("settings", "model.unload_after_seconds", "900")
		time.Sleep(3 * time.Second)
		return between[event.Speaking](j, "ask", question)
	}
	report(b, unloaded("What is the capital of Italy?"), "unloaded-2-turns-ms")
	j.must("ask", "--quiet", "new conversation")
	report(b, unloaded("What is the capital of France?"), "unloaded-ms")
	report(b, usual(j, "ask", "--quiet", "--audio", command), "alone-ms")
	j.must("settings", "assistant.user_name", "Asha") // a new prefix, which a press of the key has it read
	j.tap()
	time.Sleep(2 * time.Second)
	server := &process.Process{Pid: llamaServer(j.pid).Pid}
	server.Percent(0)
	report(b, usual(j, "ask", "--quiet", "--audio", command), "busy-ms")
	share, _ := server.Percent(0)
	report(b, share, "model-%core")
}

// BenchmarkScale times a command with none and with 100,000 turns, 1,000 own commands and 100,000 files.
func BenchmarkScale(b *testing.B) {
	speech := shared(b, "speech/command_cancel-all-timers.wav")
	for _, size := range []int{0, 100_000} {
		j := newJarvis(b, "speak.muted = true")
		data, _ := store.Open(b.Context(), filepath.Join(j.home, "jarvis.db"))
		var own strings.Builder
		for i := range size {
			data.AddTurn(b.Context(), store.Turn{At: time.Now(), Heard: fmt.Sprint("request ", i), Reply: "Done."})
			dir := filepath.Join(screen(b).Home, "many", fmt.Sprint(i/100))
			os.MkdirAll(dir, 0o755)
			if i%100 == 0 {
				fmt.Fprintf(&own, "[[command]]\nsay = 'run job number %d'\nrun = ['true']\n", i)
			}
			os.WriteFile(filepath.Join(dir, fmt.Sprint("file-", i)), nil, 0o644)
		}
		data.Close()
		os.WriteFile(filepath.Join(j.home, "commands.toml"), []byte(own.String()), 0o600)
		j.start().must("ask", "--audio", speech)
		time.Sleep(5 * time.Second)
		report(b, usual(j, "ask", "what time is it"), fmt.Sprint("typed-ms@", size))
		report(b, usual(j, "ask", "--audio", speech), fmt.Sprint("spoken-ms@", size))
		report(b, usual(j, "do", "find_files", params("name", "tax return")), fmt.Sprint("find-ms@", size))
		j.must("ask", "--quiet", "remember that my bike is in row C")
		report(b, between[event.ToolResult](j, "ask", "forget my bike"), fmt.Sprint("forget-ms@", size))
		j.must("quit")
	}
}
