package diagnose

import "testing"

func TestAReportNamesNoUserMachinePathOrDevice(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`open C:\Users\Asha Rao\AppData\x.dll: not found`:    "open (a path): not found",
		"no access to /home/asha/.config/jarvis; check it":   "no access to (a path); check it",
		"“Asha's AirPods” gives only silence":                "“…” gives only silence",
		"refused for ASHA on asha-laptop\nand ashamed of it": "refused for … on …; and ashamed of it",
		"Ctrl+Alt+Space is taken, and/or held":               "Ctrl+Alt+Space is taken, and/or held",
	} {
		if got := (private{"asha-laptop", "asha", ""}).hide(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
