package mcp

import (
	"testing"
	"testing/synctest"
	"time"

	"jarvis/act"
	"jarvis/internal/base/config"
)

func TestASlowServerDelaysOneTurnAndMayStillCome(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := newLink("slow", config.MCP{})
		defer l.end()
		for range 2 {
			tools := l.await(t.Context())
			if tools != nil || time.Since(l.began) != startWait {
				t.Errorf("got %v after %v", tools, time.Since(l.began))
			}
		}
		l.tools = []act.Tool{{Name: "slow_greet"}}
		close(l.ready)
		if tools := l.await(t.Context()); len(tools) != 1 {
			t.Errorf("got %v once it was ready", tools)
		}
	})
}

func TestAFailedServerIsTriedAgainOnlyAfterAWhile(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		settings := config.MCP{Command: []string{"server"}}
		working, failed := newLink("working", settings), newLink("failed", settings)
		defer working.end()
		failed.end()
		if failed.isStale(settings) {
			t.Error("it is tried again at once")
		}
		time.Sleep(retryAfter + time.Second)
		if !failed.isStale(settings) || working.isStale(settings) {
			t.Error("only the one that failed should be tried again")
		}
	})
}
