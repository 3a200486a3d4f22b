package promises

import (
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/exp/apidiff"
)

func TestEveryExportedGoNameStillCompiles(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		source := r.source(t)
		for _, system := range []string{"linux", "windows"} {
			t.Run(system, func(t *testing.T) {
				t.Parallel()
				for _, broken := range brokenNames(readTree(t, source, system), readTree(t, os.DirFS(checkout), system)) {
					t.Error(broken)
				}
			})
		}
	})
}

func brokenNames(then, now *tree) []string {
	var broken []string
	for _, folder := range then.publicFolders() {
		before, after := then.load(folder), now.load(folder)
		if after == nil {
			broken = append(broken, folder+": the package is gone")
			continue
		}
		for _, change := range slices.Concat(incompatible(before, after), incompatibleBehindAliases(before, after)) {
			broken = append(broken, folder+": "+change)
		}
	}
	return broken
}

func incompatible(before, after *types.Package) []string {
	var messages []string
	for _, change := range apidiff.Changes(before, after).Changes {
		if !change.Compatible {
			messages = append(messages, change.Message)
		}
	}
	return messages
}

// incompatibleBehindAliases follows each type that has moved to another package, whose fields and methods apidiff takes on trust.
func incompatibleBehindAliases(before, after *types.Package) []string {
	var messages []string
	for _, name := range before.Scope().Names() {
		alias, isType := after.Scope().Lookup(name).(*types.TypeName)
		if !isType || !alias.Exported() {
			continue
		}
		moved, isNamed := types.Unalias(alias.Type()).(*types.Named)
		if !isNamed || moved.Obj().Pkg() == after || moved.Obj().Pkg().Path() != module {
			continue
		}
		aboutIt := regexp.MustCompile(`^\(?\*?` + name + `\b`)
		for _, message := range incompatible(before, moved.Obj().Pkg()) {
			if aboutIt.MatchString(message) {
				messages = append(messages, message)
			}
		}
	}
	return messages
}

func TestABrokenNameIsToldFromOneThatOnlyMoved(t *testing.T) {
	t.Parallel()
	const (
		event   = "package event; type Bus struct{}"
		command = "type Command struct{ Intent string }; func (*Command) Run() {}"
		match   = "func Match(*event.Bus) Command"
		imports = `package reflex; import ("jarvis/internal/base/event"; "jarvis/internal/ability"); type Command = ability.Command; `
	)
	then := fstest.MapFS{
		"internal/event/event.go":  {Data: []byte(event)},
		"reflex/reflex.go":         {Data: []byte(`package reflex; import "jarvis/internal/event"; ` + command + "; " + match)},
		"reflex/reflex_windows.go": {Data: []byte("package reflex; const Shell = 1")},
	}
	for name, c := range map[string]struct{ system, reflex, ability, want string }{
		"only moved":                {system: "linux", reflex: match, ability: command},
		"a function is gone":        {system: "linux", ability: command, want: "Match: removed"},
		"a parameter is added":      {system: "linux", reflex: "func Match(*event.Bus, int) Command", ability: command, want: "Match: changed"},
		"a moved type is hollow":    {system: "linux", reflex: match, ability: "type Command struct{}", want: "Command.Intent: removed"},
		"a moved method is gone":    {system: "linux", reflex: match, ability: "type Command struct{ Intent string }", want: "Run: removed"},
		"a name of Windows is gone": {system: "windows", reflex: match, ability: command, want: "Shell: removed"},
	} {
		now := fstest.MapFS{
			"internal/base/event/event.go": {Data: []byte(event)},
			"internal/ability/ability.go":  {Data: []byte("package ability; " + c.ability)},
			"reflex/reflex.go":             {Data: []byte(imports + c.reflex)},
		}
		got := strings.Join(brokenNames(readTree(t, then, c.system), readTree(t, now, c.system)), "\n")
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
