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
		Traits: act.Traits{Reads: true},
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
			return act.Result{Text: fmt.Sprintf("This is %s (%s). The CPU is %.0f%% busy, and %.1f of %.1f GB of memory is in use.",
				strings.TrimSpace(platform+" "+version), runtime.GOOS, load[0], float64(memory.Total-memory.Available)/(1<<30), float64(memory.Total)/(1<<30))}, nil
		},
	})
}

// Lock is lock_screen.
func Lock() act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "lock_screen", Description: "lock the screen", Risk: act.Medium,
		Traits: act.Traits{Does: act.Closes},
		Run: func(ctx context.Context, _ act.None) (act.Result, error) {
			return act.Result{Text: "Locking the screen."}, lockScreen(ctx)
		},
	})
}

type mediaParams struct {
	Action string `json:"action" enum:"play,pause,next,previous"`
}

// Media is media.
func Media() act.Tool {
	return act.New(act.Spec[mediaParams]{
		Name: "media", Description: "control the music or video player",
		Traits: act.Traits{Repeats: true, Does: act.Opens | act.Closes | act.Sets},
		Run: func(ctx context.Context, p mediaParams) (act.Result, error) {
			text := map[string]string{"play": "Playing.", "pause": "Paused.", "next": "Next track.", "previous": "Previous track."}[p.Action]
			return act.Result{Text: text}, controlMedia(ctx, p.Action)
		},
	})
}
