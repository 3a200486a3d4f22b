package webui

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"os"

	"jarvis/internal/base/atomicfile"
)

const contentPolicy = "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'; " +
	"require-trusted-types-for 'script'"

// loadToken keeps one token for good, so that a bookmark's cookie stays valid.
func loadToken(path string) (string, error) {
	if token, _ := os.ReadFile(path); len(token) >= 26 {
		return string(token), nil
	}
	token := rand.Text()
	return token, atomicfile.Write(path, []byte(token))
}

// guard turns away other hosts (DNS rebinding), other origins, and whoever lacks the token.
func (s *Server) guard(next http.Handler) http.Handler {
	cookieName := "jarvis-" + s.port
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if !s.isOwn(r) {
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
		http.SetCookie(w, &http.Cookie{
			Name: cookieName, Value: s.token, Path: "/", MaxAge: 400 * 86400,
			HttpOnly: true, SameSite: http.SameSiteStrictMode,
		})
		next.ServeHTTP(w, r)
	})
}

func (s *Server) isOwn(r *http.Request) bool {
	if r.Host != "127.0.0.1:"+s.port && r.Host != "localhost:"+s.port {
		return false
	}
	origin := r.Header.Get("Origin")
	return origin == "" || origin == "http://"+r.Host
}
