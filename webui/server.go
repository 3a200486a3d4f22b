// Package webui mirrors the conversation on a page, for this user on this machine only.
package webui

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"fmt"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"

	"jarvis/internal/base/atomicfile"
	"jarvis/internal/base/event"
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
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(options.Port)))
	if err != nil {
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return nil, fmt.Errorf("there is no port for the page: %w", err)
		}
	}
	life, end := context.WithCancel(context.Background())
	s := &Server{options: options, token: token, port: strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), end: end}
	events, unsubscribe := options.Bus.Subscribe()
	context.AfterFunc(life, unsubscribe)
	s.mirror.tabs = map[*tab]struct{}{}
	go s.mirror.follow(events)
	_ = mime.AddExtensionType(".js", "text/javascript") // Windows takes it from the registry, where it is often wrong
	files, _ := fs.Sub(pageFiles, "page")               // the folder is embedded
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /ws", s.serveSocket)
	s.routeAPI(mux)
	s.http = &http.Server{Handler: s.guard(mux), ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return life }}
	go s.http.Serve(listener) //nolint:errcheck // it ends with Close
	return s, nil
}

// loadToken keeps one token for good, so that a bookmark's cookie stays valid.
func loadToken(path string) (string, error) {
	if token, _ := os.ReadFile(path); len(token) >= 26 {
		return string(token), nil
	}
	token := rand.Text()
	return token, atomicfile.Write(path, []byte(token))
}

// Address is the page's address, with the token.
func (s *Server) Address() string { return "http://127.0.0.1:" + s.port + "/?token=" + s.token }

// Close ends the server and its connections.
func (s *Server) Close() {
	s.end()
	s.http.Close()
}

// guard turns away other hosts (DNS rebinding), other origins, and whoever lacks the token.
func (s *Server) guard(next http.Handler) http.Handler {
	cookieName := "jarvis-" + s.port
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		origin := r.Header.Get("Origin")
		if (r.Host != "127.0.0.1:"+s.port && r.Host != "localhost:"+s.port) || (origin != "" && origin != "http://"+r.Host) {
			http.Error(w, "This page serves only itself.", http.StatusForbidden)
			return
		}
		token := r.URL.Query().Get("token")
		if cookie, err := r.Cookie(cookieName); token == "" && err == nil {
			token = cookie.Value
		}
		if subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1 {
			http.Error(w, "To get in, choose “Open the page” in Jarvis's tray menu, or run `jarvis open`.", http.StatusUnauthorized)
			return
		}
		http.SetCookie(w, &http.Cookie{Name: cookieName, Value: s.token, Path: "/", MaxAge: 400 * 86400, HttpOnly: true, SameSite: http.SameSiteStrictMode})
		next.ServeHTTP(w, r)
	})
}
