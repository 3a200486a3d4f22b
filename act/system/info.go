package system

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/host"
	"github.com/shirou/gopsutil/v4/mem"

	"jarvis/act"
)

// Info is get_system_info.
func Info() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "get_system_info", Description: "OS, CPU and memory use",
		Traits: act.Traits{Reads: true, Answers: true},
		Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			memory, err := mem.VirtualMemoryWithContext(ctx)
			if err != nil {
				return act.Result{}, err
			}
			load, err := cpu.PercentWithContext(ctx, 60*time.Millisecond, false)
			if err != nil {
				return act.Result{}, err
			}
			platform, _, version, _ := host.PlatformInformationWithContext(ctx) // the system's family is enough without it
			reply := replies.Say("info").
				Text("system", strings.TrimSpace(platform+" "+version)).Text("family", runtime.GOOS).
				Text("load", fmt.Sprintf("%.0f", load[0])).
				Text("used", gigabytes(memory.Total-memory.Available)).Text("total", gigabytes(memory.Total))
			return act.Result{Reply: reply}, nil
		},
	})
}

func gigabytes(bytes uint64) string { return fmt.Sprintf("%.1f", float64(bytes)/(1<<30)) }
