package promises

import (
	"regexp"
	"strings"
	"testing"
)

// command is what its help says of a command.
type command struct {
	Name      string     `json:"name"`
	Arguments []argument `json:"arguments,omitempty"`
	Flags     []string   `json:"flags"` // one that takes a value ends in "="
}

type argument struct {
	Optional bool `json:"optional"`
	Repeats  bool `json:"repeats,omitempty"`
}

var (
	listedCommand = regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)  `)
	listedFlag    = regexp.MustCompile(`(?m)^ {2,6}(?:(-\w), )?(--[\w-]+=?)`)
	usedArgument  = regexp.MustCompile(`(\[)?<[\w-]+>( \.\.\.)?`)
)

func (j *jarvis) commands() []command {
	var all []command
	for _, match := range listedCommand.FindAllStringSubmatch(j.must("--help"), -1) {
		all = append(all, j.command(match[1]))
	}
	return all
}

func (j *jarvis) command(name string) command {
	j.t.Helper()
	c := command{Name: name}
	help := j.must(append(strings.Fields(name), "--help")...)
	usage, _, _ := strings.Cut(help, "\n")
	if !strings.HasPrefix(usage, "Usage: jarvis "+name) {
		j.t.Errorf("the command %s is gone", name)
	}
	for _, match := range usedArgument.FindAllStringSubmatch(usage, -1) {
		c.Arguments = append(c.Arguments, argument{Optional: match[1] != "", Repeats: match[2] != ""})
	}
	for _, match := range listedFlag.FindAllStringSubmatch(help, -1) {
		c.Flags = append(c.Flags, strings.Fields(match[1]+" "+match[2])...)
	}
	return c
}

func TestEveryCommandTakesItsArgumentsAndFlags(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		j := newJarvis(t)
		for _, then := range recorded[[]command](t, r, "commands.json") {
			now := j.command(then.Name)
			if gone := missing(then.Flags, now.Flags); len(gone) > 0 {
				t.Errorf("jarvis %s no longer takes %q", then.Name, gone)
			}
			if !takesArguments(now.Arguments, then.Arguments) {
				t.Errorf("jarvis %s took %+v, and now takes %+v", then.Name, then.Arguments, now.Arguments)
			}
		}
	})
}

// takesArguments lets an argument become optional, and optional ones be added.
func takesArguments(now, then []argument) bool {
	for i, a := range now {
		if i >= len(then) {
			return a.Optional
		}
		if (then[i].Optional && !a.Optional) || (then[i].Repeats && !a.Repeats) {
			return false
		}
	}
	return len(now) == len(then)
}

// settings gives the value of each setting, by its key.
func (j *jarvis) settings() map[string]string {
	values := map[string]string{}
	for line := range strings.SplitSeq(j.must("settings"), "\n") {
		key, value, _ := strings.Cut(line, " = ")
		values[key] = value
	}
	return values
}

func TestEverySettingCanBeSetToItsOldDefault(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		j := newJarvis(t)
		then := recorded[map[string]string](t, r, "defaults.json")
		for key, value := range then {
			j.must("settings", key, value)
		}
		j.checkSettings(then)
	})
}

func (j *jarvis) checkSettings(want map[string]string) {
	j.t.Helper()
	now := j.settings()
	for key, value := range want {
		if got, listed := now[key]; !listed || got != value {
			j.t.Errorf("%s is %q, want %q", key, got, value)
		}
	}
}
