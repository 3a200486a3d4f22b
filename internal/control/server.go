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

// maxCommand has room for the longest recording.
const maxCommand = 256 << 20

// Host is what a server serves.
type Host struct {
	Brain    *brain.Brain
	Resident bool
	// Handle does the verbs that are not the brain's.
	Handle func(verb Verb) (string, error)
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
		return conn.SetWriteDeadline(time.Now().Add(10*time.Second)) == nil && json.NewEncoder(conn).Encode(reply) == nil
	}
	commands := json.NewDecoder(io.LimitReader(conn, maxCommand))
	var command Command
	if !send(Reply{Resident: s.host.Resident}) || conn.SetReadDeadline(time.Now().Add(10*time.Second)) != nil ||
		commands.Decode(&command) != nil || conn.SetReadDeadline(time.Time{}) != nil {
		return
	}
	var reply Reply
	var err error
	switch command.Verb {
	case Submit:
		if err = s.turn(command.Request, commands, send); err == nil {
			return
		}
	case Stop:
		s.host.Brain.Stop()
	default:
		reply.Text, err = s.host.Handle(command.Verb)
	}
	if err != nil {
		reply.Error = err.Error()
	}
	send(reply)
}

// turn streams a turn's events, takes answers to its approvals, and withdraws it if the client goes.
func (s *Server) turn(request brain.Request, commands *json.Decoder, send func(Reply) bool) error {
	b := s.host.Brain
	events, unsubscribe := b.Bus.Subscribe()
	defer unsubscribe()
	turn, err := b.Submit(request)
	if err != nil {
		return err
	}
	go func() {
		for command := (Command{}); commands.Decode(&command) == nil; command = (Command{}) {
			b.Answer(command.Approval, command.Yes)
		}
		b.Withdraw(turn)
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
