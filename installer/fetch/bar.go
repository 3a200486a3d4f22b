package fetch

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Bars shows progress on standard error: a moving bar in a terminal, and a line every few seconds in a log.
func Bars() Progress {
	var (
		mu      sync.Mutex
		current string
		bar     *progressbar.ProgressBar
	)
	interval := 5 * time.Second
	if term.IsTerminal(int(os.Stderr.Fd())) {
		interval = 100 * time.Millisecond
	}
	return func(task string, done, total int64) {
		mu.Lock()
		defer mu.Unlock()
		if task != current {
			if total <= 0 {
				total = -1 // a spinner
			}
			current = task
			bar = progressbar.NewOptions64(total,
				progressbar.OptionSetWriter(os.Stderr),
				progressbar.OptionSetDescription(task),
				progressbar.OptionShowBytes(true),
				progressbar.OptionShowCount(),
				progressbar.OptionSetWidth(20),
				progressbar.OptionThrottle(interval),
				progressbar.OptionOnCompletion(func() { fmt.Fprintln(os.Stderr) }))
		}
		_ = bar.Set64(done) // a bar that cannot be drawn must not fail the download
	}
}
