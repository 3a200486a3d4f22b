// Package webui mirrors the conversation on a page, for this user on this machine only.
package webui

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"strconv"
	"time"

	"jarvis/internal/base/event"
	"jarvis/internal/base/listing"
	"jarvis/internal/base/store"
)

//go:embed page
var pageFiles embed.FS

// Options are what the page needs of the rest of Jarvis.
type Options struct {
	Port        int // another is taken if this one is in use
	TokenFile   string
	Screenshots string // their folder
	Bus         *event.Bus
	Store       *store.Store
	Host        Host
	Eraser      Eraser // without one, only the Store is changed
	Lister      Lister // may be nil, as may those below
	Waiting     Waiting
	Entries     Entries
	Phrasebook  Phrasebook
	Provisions  Provisions
}

// Lister gives what the abilities keep, and what they can be told.
type Lister interface {
	Kept(ctx context.Context) []listing.Section
	Help() []listing.Section
}

// Server serves the page and its WebSocket.
type Server struct {
	options Options
	token   string
	port    string
	http    *http.Server
	end     func()
	mirror  mirror
}

// Start begins to serve on loopback.
func Start(options Options) (*Server, error) {
	token, err := loadToken(options.TokenFile)
	if err != nil {
		return nil, fmt.Errorf("the page's token could not be saved: %w", err)
	}
	listener, err := listen(options.Port)
	if err != nil {
		return nil, fmt.Errorf("there is no port for the page: %w", err)
	}
	life, end := context.WithCancel(context.Background())
	s := &Server{options: options, token: token, port: strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), end: end}
	events, unsubscribe := options.Bus.Subscribe()
	context.AfterFunc(life, unsubscribe)
	s.mirror.tabs = map[*tab]struct{}{}
	go s.mirror.follow(events)
	s.http = &http.Server{
		Handler:           s.guard(s.routes()),
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return life },
	}
	go s.http.Serve(listener) //nolint:errcheck // it ends with Close
	if options.Port != 0 && s.port != strconv.Itoa(options.Port) {
		go s.awaitPort(life)
	}
	return s, nil
}

// listen takes any free port if the wanted one is in use.
func listen(port int) (net.Listener, error) {
	listener, err := listenOn(port)
	if err != nil {
		return listenOn(0)
	}
	return listener, nil
}

func listenOn(port int) (net.Listener, error) {
	return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// awaitPort serves on the wanted port as well once that is free, so that the tabs and bookmarks there work again.
func (s *Server) awaitPort(life context.Context) {
	const lookEvery = 5 * time.Second
	for {
		select {
		case <-life.Done():
			return
		case <-time.After(lookEvery):
		}
		if listener, err := listenOn(s.options.Port); err == nil {
			_ = s.http.Serve(listener) // it ends with Close
			return
		}
	}
}

func (s *Server) routes() *http.ServeMux {
	_ = mime.AddExtensionType(".js", "text/javascript") // Windows takes it from the registry, where it is often wrong
	files, _ := fs.Sub(pageFiles, "page")               // the folder is embedded
	private := http.NewServeMux()
	private.HandleFunc("GET /ws", s.serveSocket)
	s.routeAPI(private)
	s.routeForms(private)
	mux := http.NewServeMux()
	mux.Handle("/", s.private(private))
	mux.HandleFunc("GET /{$}", s.serveIndex)
	assets, _ := fs.Glob(files, "*") // the pattern is sound
	for _, name := range assets {
		mux.Handle("GET /"+name, http.FileServerFS(files))
	}
	return mux
}

// Address is the page's address, with the token.
func (s *Server) Address() string { return "http://127.0.0.1:" + s.port + "/?token=" + s.token }

// Close ends the server and its connections.
func (s *Server) Close() {
	s.end()
	s.http.Close()
}
