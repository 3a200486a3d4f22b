package diagnose

import (
	"slices"
	"time"

	"jarvis/internal/base/event"
)

// Stage is a part of a spoken turn.
type Stage string

// The stages. The last two are sums.
const (
	EndOfSpeech     Stage = "end of speech"
	Recognition     Stage = "recognition"
	Decision        Stage = "decision"
	Action          Stage = "action"
	FirstSound      Stage = "first sound"
	ReleaseToAction Stage = "release to action"
	ReleaseToSound  Stage = "release to sound"
)

// Times are how long the stages of one turn took.
type Times map[Stage]time.Duration

// stopwatch times a turn by its events, from the release of the key.
type stopwatch struct {
	times          Times
	released, last time.Time
}

func (w *stopwatch) start(released time.Time) { w.released, w.last = released, released }

func (w *stopwatch) note(e event.Event) {
	switch e.Body.(type) {
	case event.Transcribing:
		w.lap(EndOfSpeech, e.Time)
	case event.Heard:
		w.lap(Recognition, e.Time)
	case event.Executing, event.Partial, event.Response, event.Error, event.Approval:
		w.lap(Decision, e.Time)
	case event.ToolResult:
		w.lap(Action, e.Time)
		w.times[ReleaseToAction] = w.last.Sub(w.released)
	case event.Speaking:
		w.lap(FirstSound, e.Time)
		w.times[ReleaseToSound] = w.last.Sub(w.released)
	}
}

// lap ends a stage, unless it has ended before.
func (w *stopwatch) lap(stage Stage, at time.Time) {
	if _, timed := w.times[stage]; !timed {
		w.times[stage] = at.Sub(w.last)
		w.last = at
	}
}

// Summary is how one stage went over several turns.
type Summary struct {
	Stage  Stage `json:"stage"`
	Turns  int   `json:"turns"`
	Median int64 `json:"median_ms"`
	P95    int64 `json:"p95_ms"`
}

// Summarise gives each stage that any of the turns had, in order.
func Summarise(turns []Times) (summaries []Summary) {
	for _, stage := range []Stage{EndOfSpeech, Recognition, Decision, Action, FirstSound, ReleaseToAction, ReleaseToSound} {
		var ms []int64
		for _, turn := range turns {
			if took, had := turn[stage]; had {
				ms = append(ms, took.Milliseconds())
			}
		}
		slices.Sort(ms)
		if n := len(ms); n > 0 {
			summaries = append(summaries, Summary{Stage: stage, Turns: n, Median: ms[n/2], P95: ms[(n*95-1)/100]})
		}
	}
	return summaries
}
