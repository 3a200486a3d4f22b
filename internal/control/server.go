package control

import (
	"encoding/json"
	"io"
	"net"
	"sync"
	"time"

	"jarvis/brain"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
)

const (
	// maxCommand has room for the longest recording.
	maxCommand = 256 << 20
	// patience is how long either end waits for the other to take or give a line that is due.
	patience = 10 * time.Second
)

// Brain runs the turns.
type Brain interface {
	Submit(request brain.Request) (turn int64, err error)
	Answer(approval int64, yes bool)
	Withdraw(turn int64)
	StopAndTell() string
}

// Host is what a server serves.
type Host struct {
	Brain    Brain
	Bus      *event.Bus
	Resident bool
	Verbs    Verbs
}

// Server accepts commands. The caller must hold the home's lock.
type Server struct {
	host     Host
	listener net.Listener
	clients  sync.WaitGroup
}

// Serve starts to accept commands.
func Serve(h home.Home, host Host) (*Server, error) {
	listener, err := listen(h)
	if err != nil {
		return nil, err
	}
	s := &Server{host: host, listener: listener}
	s.clients.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			s.clients.Go(func() { s.serve(conn) })
		}
	})
	return s, nil
}

// Close accepts no more commands, and waits for those that are under way.
func (s *Server) Close() {
	s.listener.Close()
	s.clients.Wait()
}

func (s *Server) serve(conn net.Conn) {
	defer conn.Close()
	send := func(reply Reply) bool {
		return conn.SetWriteDeadline(time.Now().Add(patience)) == nil && json.NewEncoder(conn).Encode(reply) == nil
	}
	commands := json.NewDecoder(io.LimitReader(conn, maxCommand))
	if !send(Reply{Resident: s.host.Resident}) {
		return
	}
	command, err := firstCommand(conn, commands)
	if err != nil {
		return
	}
	var reply Reply
	switch command.Verb {
	case Submit:
		err = s.turn(command.Request, commands, send)
		if err == nil {
			return
		}
	case Stop:
		reply.Text = s.host.Brain.StopAndTell()
	default:
		reply.Text, err = s.host.do(command.Verb)
	}
	if err != nil {
		reply.Error = err.Error()
	}
	send(reply)
}

func firstCommand(conn net.Conn, commands *json.Decoder) (command Command, err error) {
	if err := conn.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return command, err
	}
	if err := commands.Decode(&command); err != nil {
		return command, err
	}
	return command, conn.SetReadDeadline(time.Time{})
}

// turn streams a turn's events, takes answers to its approvals, and withdraws it if the client goes.
func (s *Server) turn(request brain.Request, commands *json.Decoder, send func(Reply) bool) error {
	b := s.host.Brain
	events, unsubscribe := s.host.Bus.Subscribe()
	defer unsubscribe()
	turn, err := b.Submit(request)
	if err != nil {
		return err
	}
	go func() {
		defer b.Withdraw(turn)
		for {
			var command Command
			if commands.Decode(&command) != nil {
				return
			}
			b.Answer(command.Approval, command.Yes)
		}
	}()
	for e := range events {
		_, progress := e.Body.(event.Progress)
		_, done := e.Body.(event.Done)
		if (e.Turn == turn || progress) && (!send(Reply{Event: &e}) || done) {
			break
		}
	}
	return nil
}
