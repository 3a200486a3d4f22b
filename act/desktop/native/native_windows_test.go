package native

import (
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

func TestT6AnAdministratorsProgramIsSaidToTakeNoInput(t *testing.T) {
	own := windows.GetCurrentProcessToken()
	if err := takesInputFrom(windows.CurrentProcess(), own); err != nil {
		t.Error(err)
	}
	limited, err := own.GetLinkedToken()
	if err != nil || !own.IsElevated() {
		t.Skip("the rest needs to run as administrator")
	}
	defer limited.Close()
	if err := takesInputFrom(windows.CurrentProcess(), limited); err == nil || !strings.Contains(err.Error(), "administrator") {
		t.Error(err)
	}
}
