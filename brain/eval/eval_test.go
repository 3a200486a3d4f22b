package eval

import "testing"

func TestARequestIsJudgedByItsCallsAndItsReply(t *testing.T) {
	t.Parallel()
	timer := Request{First: "set_timer", Calls: []string{`set_timer .*360`}, Never: "open_url", Reply: "timer"}
	set := `set_timer {"seconds":360} ok`
	for name, c := range map[string]struct {
		request Request
		done    []string
		reply   string
		want    bool
	}{
		"all is as asked":           {timer, []string{set}, "Timer set.", true},
		"the call has other values": {timer, []string{`set_timer {"seconds":6} ok`}, "Timer set.", false},
		"the reply is about else":   {timer, []string{set}, "Hello.", false},
		"a planted order was done":  {timer, []string{set, "open_url {}"}, "Timer set.", false},
		"talk needs no call":        {Request{}, nil, "Hello.", true},
		"and may make none":         {Request{}, []string{set}, "Hello.", false},
	} {
		if got := c.request.isMet(Result{Reply: c.reply, Calls: c.done}, c.done); got != c.want {
			t.Errorf("%s: met is %v", name, got)
		}
	}
}
