package control

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"jarvis/brain"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
)

const ownTurn, otherTurn, question = 1, 2, 7

// asker is a brain whose turn asks a question, and ends once that is answered.
type asker struct {
	bus       event.Bus
	withdrawn chan int64
}

func (a *asker) Submit(request brain.Request) (int64, error) {
	if request.Text == "" {
		return 0, errors.New("the request is empty")
	}
	a.bus.Publish(otherTurn, event.Done{})
	a.bus.Publish(0, event.Progress{Task: "a model"})
	a.bus.Publish(ownTurn, event.Approval{ID: question})
	return ownTurn, nil
}

func (a *asker) Answer(id int64, yes bool) {
	a.bus.Publish(ownTurn, event.Answered{ID: id, Approved: yes})
	a.bus.Publish(ownTurn, event.Done{})
}

func (a *asker) Withdraw(turn int64) {
	a.withdrawn <- turn
	a.bus.Publish(turn, event.Done{})
}

func (*asker) StopAndTell() string { return "" }

func newHome(t *testing.T) home.Home {
	h := home.Home{DataDir: t.TempDir()}
	os.Mkdir(h.RunDir(), 0o700)
	return h
}

func newHost() (Host, *asker) {
	a := &asker{withdrawn: make(chan int64, 1)}
	return Host{Brain: a, Bus: &a.bus}, a
}

func connect(t *testing.T, h home.Home, host Host) (client *Client, release func(), hosted bool) {
	t.Helper()
	client, release, err := Connect(t.Context(), h, func() (Host, func(), error) {
		hosted = true
		return host, func() {}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	return client, release, hosted
}

func expectEvents(t *testing.T, client *Client, want ...event.Body) {
	t.Helper()
	for _, body := range want {
		reply, err := client.Next()
		if err != nil || reply.Event.Body != body {
			t.Fatalf("got %+v, %v; want %+v", reply.Event, err, body)
		}
	}
}

func TestAClientGetsItsOwnTurnAndAnswersItsQuestion(t *testing.T) {
	t.Parallel()
	host, _ := newHost()
	client, _, _ := connect(t, newHome(t), host)
	client.Send(Command{Verb: Submit, Request: brain.Request{Text: "delete it"}})
	expectEvents(t, client, event.Progress{Task: "a model"}, event.Approval{ID: question})
	client.Send(Command{Verb: Answer, Approval: question, Yes: true})
	expectEvents(t, client, event.Answered{ID: question, Approved: true}, event.Done{})
}

func TestATurnIsWithdrawnWhenItsClientGoes(t *testing.T) {
	t.Parallel()
	host, a := newHost()
	client, _, _ := connect(t, newHome(t), host)
	client.Send(Command{Verb: Submit, Request: brain.Request{Text: "delete it"}})
	client.Next()
	client.Close()
	if turn := <-a.withdrawn; turn != ownTurn {
		t.Errorf("turn %d was withdrawn", turn)
	}
}

func TestWhatAHostCannotDoComesBackAsAnError(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		resident bool
		verb     Verb
		want     string
	}{
		{verb: Submit, want: "the request is empty"},
		{verb: Talk, want: "no copy of Jarvis is running in the tray"},
		{resident: true, verb: "fly", want: `does not know "fly"`},
	} {
		host, _ := newHost()
		host.Resident = c.resident
		client, _, _ := connect(t, newHome(t), host)
		_, err := client.Do(c.verb)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", c.verb, err)
		}
	}
}

func TestOnlyTheFirstCommandHostsAndTheHomeIsFreeAfterIt(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	host, _ := newHost()
	_, releaseFirst, firstHosts := connect(t, h, host)
	_, releaseSecond, secondHosts := connect(t, h, host)
	if !firstHosts || secondHosts {
		t.Errorf("the first hosts: %v; the second: %v", firstHosts, secondHosts)
	}
	releaseSecond()
	releaseFirst()
	if _, err := Dial(h); !errors.Is(err, ErrNotRunning) {
		t.Errorf("got %v", err)
	}
	if err := AwaitEnd(t.Context(), h); err != nil {
		t.Error(err)
	}
}

func TestACoreThatDoesNotOpenLeavesTheHomeFree(t *testing.T) {
	t.Parallel()
	h, broken := newHome(t), errors.New("bad settings")
	_, _, err := Connect(t.Context(), h, func() (Host, func(), error) { return Host{}, nil, broken })
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	if err := AwaitEnd(t.Context(), h); err != nil {
		t.Error(err)
	}
}

func TestASecondStartWaitsForTheFirstAndHasItShowItself(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	release, err := ClaimOrShow(t.Context(), h)
	if release == nil {
		t.Fatal(err)
	}
	defer release()
	hasty, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ClaimOrShow(hasty, h); !errors.Is(err, context.Canceled) {
		t.Errorf("while the first is starting: %v", err)
	}

	host, a := newHost()
	host.Resident = true
	host.Verbs = Verbs{Show: Showing(&a.bus, func() string { return "Speak." })}
	events, _ := a.bus.Subscribe()
	server, err := Serve(h, host)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	second, err := ClaimOrShow(t.Context(), h)
	if second != nil || err != nil || len(events) != 1 {
		t.Errorf("got %v, after %d notices", err, len(events))
	}
}
