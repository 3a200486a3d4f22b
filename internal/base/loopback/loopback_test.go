package loopback

import "testing"

func TestOnlyLoopbackAndHTTPSAreOutOfSight(t *testing.T) {
	t.Parallel()
	for address, want := range map[string]bool{
		"http://localhost:1234/v1":      true,
		"http://127.0.0.1":              true,
		"http://[::1]:80":               true,
		"https://models.example":        true,
		"http://models.example":         false,
		"http://localhost.example":      false,
		"http://127.0.0.1@host.example": false,
		"":                              false,
	} {
		if OrHTTPS(address) != want {
			t.Errorf("%q: want %v", address, want)
		}
	}
}
