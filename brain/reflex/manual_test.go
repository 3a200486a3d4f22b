package reflex

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the generated page of the manual")

const introduction = `# What to say

These run at once, with no language model. The page is generated from the examples in each ability's ` + "`commands.*.toml`" + `
by ` + "`go test ./brain/reflex -update`" + `; the templates there take many more wordings, and a small classifier takes paraphrases.
You can also [add your own](own-commands.md).

- Case, punctuation, "please", "can you" and the name in front change nothing. Numbers may be digits or words. Hindi may be in Roman
  letters or in Devanagari.
- Every word must count. If one is left over that may matter, such as an "except", a day or a name, the sentence goes to the model whole.
  A missing detail is asked for.
- Up to three whole commands joined by "and" or "aur" run in order, or eight [steps in a window](hands-free.md). Some of those count
  only while the window shows what they name.
- You can correct yourself: "five, no, ten minutes". Text to be typed, searched for or remembered stays as it was said,
  less one closing full stop.
- For a minute you can go on from a command: "make it ten", "no, 6:30", "cancel that", "and tomorrow?", "what about Paris", "a bit more",
  "and times 4".

| Intent | For example |
|-|-|
`

func TestTheListOfWhatToSayIsCurrent(t *testing.T) {
	t.Parallel()
	examples := map[string][]string{}
	for _, d := range load(t).commands {
		examples[d.Intent] = append(examples[d.Intent], slices.Sorted(maps.Keys(d.examples()))...)
	}
	page := introduction
	for _, intent := range slices.Sorted(maps.Keys(examples)) {
		page += fmt.Sprintf("| `%s` | %s |\n", intent, strings.Join(examples[intent], " · "))
	}
	const path = "../../docs/commands.md"
	if *update {
		os.WriteFile(path, []byte(page), 0o644)
	}
	if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != page {
		t.Error("docs/commands.md is out of date; run go test ./brain/reflex -update")
	}
}
