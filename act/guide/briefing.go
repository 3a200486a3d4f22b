package guide

import (
	"context"
	"sync"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/wall"
)

func briefing(kit *ability.Kit) act.Tool {
	return act.New(act.Spec[act.None]{
		Name: "briefing", Description: "today's weather, events, reminders and headlines",
		Traits: act.Traits{Reads: true, Outside: true, Answers: true},
		Run:    func(ctx context.Context, _ act.None) (act.Result, error) { return brief(ctx, kit), nil },
	})
}

// brief leaves out what has not been set up. Each of its calls only reads, and passes a gate of its own, since it holds the turn's.
func brief(ctx context.Context, kit *ability.Kit) act.Result {
	settings := kit.Settings()
	var calls []act.Call
	if settings.Web.Place != "" {
		calls = append(calls, act.Call{Tool: "get_weather"})
	}
	calls = append(calls,
		ability.Call("list_events", map[string]string{"when": "today"}),
		ability.Call("list_timers", map[string]string{"kind": "reminder", "day": "today"}))
	if len(settings.News.Feeds) > 0 {
		calls = append(calls, act.Call{Tool: "get_news"})
	}
	now, tools := wall.Now(), ability.Tools(kit)
	parts := make([]lang.Phrase, len(calls))
	var asking sync.WaitGroup
	for i, call := range calls {
		asking.Go(func() {
			parts[i] = act.NewGate(tools...).Do(ctx, &act.Caller{}, call).Reply
			if call.Tool == "list_timers" { // its reply is the answer to a question
				parts[i] = lang.Join(" ", replies.Say("reminders"), parts[i])
			}
		})
	}
	asking.Wait()
	today := replies.Say("today").With("weekday", lang.Weekday(now.Weekday())).With("day", lang.Day(now))
	return act.Result{Reply: lang.Join(" ", today, lang.Join(" ", parts...))}
}
