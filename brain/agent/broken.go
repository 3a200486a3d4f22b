package agent

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// broken is a script that fails, with what it has printed.
type broken struct {
	path   string
	lines  []string
	output string
}

// change gives one line anew.
type change struct {
	at   int
	line string
}

var (
	faultLine = regexp.MustCompile(`File "([^"]+)", line (\d+)`)
	faultName = regexp.MustCompile(`(?m)^\w*(Error|Exception)\b.*`)
	comment   = regexp.MustCompile(`\s+# [^"']*$`)
)

func baseName(file string) string { return path.Base(strings.ReplaceAll(file, `\`, "/")) }

func (b broken) name() string { return baseName(b.path) }

// faultAt finds the last of its own lines in the traceback, from 0. It is -1 if there is none.
func (b broken) faultAt() int {
	for _, found := range slices.Backward(faultLine.FindAllStringSubmatch(b.output, -1)) {
		if n, _ := strconv.Atoi(found[2]); baseName(found[1]) == b.name() && n >= 1 && n <= len(b.lines) {
			return n - 1
		}
	}
	return -1
}

func (b broken) fault() string {
	all := faultName.FindAllString(b.output, -1)
	if len(all) == 0 {
		return firstLine(b.output)
	}
	return firstLine(all[len(all)-1])
}

// leastLikeness is what a line must have in common with the one that it replaces.
const leastLikeness = 0.5

func likeness(a, b string) float64 {
	return 1 - float64(levenshtein.ComputeDistance(a, b))/float64(max(1, len(a), len(b)))
}

// changesIn finds the lines of an answer that are small changes of the script's, those nearest to the fault first.
func (b broken) changesIn(answer string) (changes []change) {
	fault := b.faultAt()
	for line := range strings.Lines(answer) {
		line = strings.TrimSpace(comment.ReplaceAllString(strings.TrimRight(line, "\r\n"), ""))
		best, most := -1, leastLikeness
		for at := max(0, fault-linesAround); at < min(len(b.lines), fault+linesAround); at++ {
			if alike := likeness(line, strings.TrimSpace(comment.ReplaceAllString(b.lines[at], ""))); alike > most {
				best, most = at, alike
			}
		}
		if best >= 0 && most < 1 && !strings.HasPrefix(line, "#") {
			old := b.lines[best]
			indent := old[:len(old)-len(strings.TrimLeft(old, " \t"))]
			changes = append(changes, change{at: best, line: indent + line + comment.FindString(old)})
		}
	}
	distance := func(c change) int { return max(c.at-fault, fault-c.at) }
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(distance(a), distance(b)) })
	return changes
}

// around gives a change with as many of its neighbours as make it the only such piece, both before and after it.
func (b broken) around(c change) (before, after string) {
	changed := slices.Clone(b.lines)
	changed[c.at] = c.line
	for reach := 0; ; reach++ {
		from, to := max(0, c.at-reach), min(len(b.lines), c.at+reach+1)
		before, after = strings.Join(b.lines[from:to], "\n"), strings.Join(changed[from:to], "\n")
		if strings.Count(strings.Join(b.lines, "\n"), before) == 1 && strings.Count(strings.Join(changed, "\n"), after) == 1 {
			return before, after
		}
	}
}
