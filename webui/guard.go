package webui

import (
	"cmp"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"

	"jarvis/internal/base/atomicfile"
)

const contentPolicy = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'; " +
	"require-trusted-types-for 'script'"

const howToGetIn = "To get in, choose “Open the page” in Jarvis's tray menu."

// tokenLength is twice that of the tokens which were kept in a cookie. Any program on another port may know those.
const tokenLength = 52

// loadToken keeps one token for good, so that a bookmark keeps working.
func loadToken(path string) (string, error) {
	if token, _ := os.ReadFile(path); len(token) >= tokenLength {
		return string(token), nil
	}
	token := rand.Text() + rand.Text()
	return token, atomicfile.Write(path, []byte(token))
}

// guard turns away other hosts (DNS rebinding) and other origins.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Server", "Jarvis") // by which a tab tells it from another program on its port
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if !isOwn(r) {
			http.Error(w, "This page serves only itself.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// private turns away whoever lacks the token.
func (s *Server) private(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !s.hasToken(r) {
			http.Error(w, howToGetIn, http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// hasToken looks in no cookie, since a browser sends those to every port of a host. The page keeps the token in its own
// storage, which is for one port alone.
func (s *Server) hasToken(r *http.Request) bool {
	token := cmp.Or(r.URL.Query().Get("token"), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	return subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) == 1
}

// serveIndex gives the empty page to anyone, since a bookmark has no token. The page then finds its own, or says how to get in.
func (s *Server) serveIndex(w http.ResponseWriter, r *http.Request) {
	index, _ := pageFiles.ReadFile("page/index.html") // it is embedded
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if !s.hasToken(r) {
		w.WriteHeader(http.StatusUnauthorized)
	}
	_, _ = w.Write(index) // the tab has gone
}

func isOwn(r *http.Request) bool {
	_, port, _ := net.SplitHostPort(fmt.Sprint(r.Context().Value(http.LocalAddrContextKey)))
	if r.Host != "127.0.0.1:"+port && r.Host != "localhost:"+port {
		return false
	}
	origin := r.Header.Get("Origin")
	return origin == "" || origin == "http://"+r.Host
}
