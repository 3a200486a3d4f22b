package llm

import (
	"slices"
	"testing"
)

func TestOnWindowsTheServerIsNotToldTheNameOfItsFolder(t *testing.T) {
	t.Parallel()
	launch := Launch{PrefixDir: `C:\Users\Егор\prefix`}
	dir, slotPath := launch.workingDir("windows")
	if dir != launch.PrefixDir || slices.Contains(launch.arguments(1, slotPath), launch.PrefixDir) {
		t.Errorf("it runs in %q with %q", dir, slotPath)
	}
	if dir, slotPath := launch.workingDir("linux"); dir != "" || slotPath != launch.PrefixDir {
		t.Errorf("on Linux it runs in %q with %q", dir, slotPath)
	}
}
