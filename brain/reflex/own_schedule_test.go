package reflex

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/internal/base/wall"
)

func TestAnOwnCommandRunsOnItsScheduleWithLowRiskToolsOnly(t *testing.T) {
	t.Parallel()
	own, faults := Unchecked(filepath.Join(t.TempDir(), "commands.toml")), ""
	own.IsLow, own.Report = func(tool string) bool { return tool == "briefing" }, func(err error) { faults = fmt.Sprint(err) }
	entry := func(say, at, tool string) string {
		return fmt.Sprintf("[[command]]\nsay = %q\nat = %q\ndo = [{tool = %q}]\n", say, at, tool)
	}
	file := entry("my day", "every weekday at 7:30 am", "briefing") + entry("bin", "every day at 8", "trash_file") +
		entry("x", "soon", "briefing")
	os.WriteFile(own.Path, []byte(file), 0o600)
	var ran []string
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), 7*24*time.Hour)
		defer stop()
		own.RunOnSchedule(ctx, func(phrase string) { ran = append(ran, phrase+wall.Now().Format(" 15:04")) })
	})
	if strings.Join(ran, "|") != strings.Repeat("|my day 07:30", 5)[1:] {
		t.Errorf("ran %q", ran)
	}
	if !strings.Contains(faults, "line 7: trash_file is not of low risk") || !strings.Contains(faults, `"soon" is no schedule`) {
		t.Errorf("the faults are %s", faults)
	}
}
