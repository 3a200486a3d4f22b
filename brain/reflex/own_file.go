package reflex

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"jarvis/internal/base/spoken"
	"jarvis/internal/base/textfile"
	"jarvis/internal/base/tomlfault"
)

// ownEntry is a [[command]] as it is written. A step's parameters are whatever its tool takes, which the gate checks.
type ownEntry struct {
	Say     any              `toml:"say"` // a phrase or a list of them
	Do      []map[string]any `toml:"do"`
	Run     any              `toml:"run"` // so that a shell string gets a refusal in our own words
	Confirm bool             `toml:"confirm"`
	At      string           `toml:"at"`
	App     string           `toml:"app"`
}

type ownFile struct {
	Command []ownEntry `toml:"command"`
}

type ownCommand struct {
	Say, Run []string
	Do       []ownStep
	Confirm  bool
	at       string // when it runs by itself
	app      string // the only program in which it counts
	slots    []string
	pattern  pattern
	// It is entry number entry, from 0, of the file's entries.
	entry, entries int
}

type ownStep struct {
	tool   string
	params map[string]json.RawMessage
}

// pathParam matches the parameters that name a file, a folder or a program.
var pathParam = regexp.MustCompile(`(^|_)(path|file|folder|dir|directory)$|^(from|to|app_name)$`)

var entryHeader = regexp.MustCompile(`(?m)^[ \t]*\[\[\s*command\s*\]\]`)

func (o *Own) faultAt(line int, problem string) error {
	place := fmt.Sprintf("%s line %d", o.Path, line)
	return tomlfault.Placed{Place: place, Problem: problem, File: "Your file of commands", Advice: "Mend it in " + o.Path}
}

// read returns the good entries, and names the line of each bad one. They are nil if the file cannot be read at all.
func (o *Own) read() ([]ownCommand, error) {
	text, err := textfile.Read(o.Path)
	if err != nil {
		return nil, err
	}
	var file ownFile
	var unknown *toml.StrictMissingError
	var malformed *toml.DecodeError
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&file)
	switch {
	case errors.As(err, &unknown):
		line, _ := unknown.Errors[0].Position()
		key := strings.Join(unknown.Errors[0].Key(), ".")
		return nil, o.faultAt(line, fmt.Sprintf("%q is not known; a [[command]] has say, and do or run", key))
	case errors.As(err, &malformed):
		line, _ := malformed.Position()
		return nil, o.faultAt(line, tomlfault.Explain(text, malformed))
	case err != nil:
		return nil, fmt.Errorf("%s: %w", o.Path, err)
	}
	commands := []ownCommand{}
	var faults []error
	for i, entry := range file.Command {
		command, key, err := o.compile(entry)
		if err == nil {
			command.entry, command.entries = i, len(file.Command)
			commands = append(commands, command)
			continue
		}
		faults = append(faults, o.faultAt(lineOf(text, i, key), err.Error()))
	}
	return commands, errors.Join(faults...)
}

// lineOf finds a key of an entry, or else the entry's header.
func lineOf(text []byte, entry int, key string) int {
	headers := entryHeader.FindAllIndex(text, -1)
	if entry >= len(headers) {
		return 1
	}
	at := headers[entry][0]
	found := regexp.MustCompile(`(?m)^[ \t]*` + key + `\b`).FindIndex(text[at:])
	if key != "" && found != nil {
		at += found[0]
	}
	return 1 + bytes.Count(text[:at], []byte("\n"))
}

// convert reads a TOML value as a Go type.
func convert[T, V any](value V) (result T, ok bool) {
	data, err := json.Marshal(value)
	ok = err == nil && json.Unmarshal(data, &result) == nil
	return result, ok
}

// compile checks an entry, and names the key that is at fault.
func (o *Own) compile(entry ownEntry) (c ownCommand, key string, err error) {
	c.Confirm, c.app = entry.Confirm, strings.TrimSpace(entry.App)
	if phrase, isText := entry.Say.(string); isText {
		c.Say = []string{phrase}
	} else {
		c.Say, _ = convert[[]string](entry.Say)
	}
	if len(c.Say) == 0 {
		return c, "", errors.New("this command needs say, with a phrase or a list of phrases")
	}
	if err := c.compilePhrases(); err != nil {
		return c, "say", err
	}
	if (entry.Run == nil) == (len(entry.Do) == 0) {
		return c, "", errors.New("this command needs either do, with tool calls, or run, with a program")
	}
	if c.at = entry.At; c.at != "" && c.app != "" {
		return c, "app", errors.New("a command that runs by itself cannot be for one program")
	}
	if c.at != "" {
		if err := o.checkSchedule(entry, c); err != nil {
			return c, "at", err
		}
	}
	if entry.Run != nil {
		c.Run, _ = convert[[]string](entry.Run)
		return c, "run", c.checkProgram()
	}
	for _, written := range entry.Do {
		params, _ := convert[map[string]json.RawMessage](written)
		tool, _ := written["tool"].(string)
		delete(params, "tool")
		if tool == "" {
			return c, "do", errors.New(`each step needs a tool, as in {tool = "set_timer", seconds = 60}`)
		}
		if err := o.CheckTool(tool); err != nil {
			return c, "do", err
		}
		for _, name := range slices.Sorted(maps.Keys(written)) {
			if value, isText := written[name].(string); isText && pathParam.MatchString(name) {
				if err := tomlfault.CheckPath(value); err != nil {
					return c, "do", fmt.Errorf("%s %w", name, err)
				}
			}
		}
		c.Do = append(c.Do, ownStep{tool: tool, params: params})
	}
	return c, "", nil
}

func (c *ownCommand) compilePhrases() error {
	var options []pattern
	for i, phrase := range c.Say {
		var slots []string
		template := placeholder.ReplaceAllStringFunc(phrase, func(slot string) string {
			parts := placeholder.FindStringSubmatch(slot)
			slots = append(slots, parts[1])
			if parts[2] == "" {
				return "{" + parts[1] + ":text}"
			}
			return slot
		})
		slices.Sort(slots)
		if i > 0 && !slices.Equal(slots, c.slots) {
			return fmt.Errorf("%q must have the same slots as %q", phrase, c.Say[0])
		}
		if len(spoken.Tokenise(placeholder.ReplaceAllString(phrase, "")).Tokens) == 0 || len(slots) > 3 {
			return fmt.Errorf("%q needs a word of its own, and may have up to three slots", phrase)
		}
		p, err := compiler{folded: true}.compile(template)
		if err != nil {
			return err
		}
		c.slots, options = slots, append(options, p)
	}
	c.pattern = anyOf(options...)
	return nil
}

var (
	// shell matches the programs that read an argument as code, and shellOption the option that has them do so.
	shell       = regexp.MustCompile(`(?i)^((ba|z|da|k|fi|c|tc)?sh|cmd|powershell|pwsh)(\.exe)?$`)
	shellOption = regexp.MustCompile(`(?i)^(-[a-z]*c|/[ck]|-command|-encodedcommand)$`)
	batchFile   = regexp.MustCompile(`(?i)\.(bat|cmd)$`)
)

func (c ownCommand) checkProgram() error {
	isShell := func(argument string) bool {
		return shell.MatchString(path.Base(strings.ReplaceAll(argument, `\`, "/")))
	}
	at := slices.IndexFunc(c.Run, isShell)
	switch {
	case len(c.Run) == 0 || c.Run[0] == "":
		return errors.New(`run must be a list of the program and its arguments, such as ["vlc", "{song}"]`)
	case placeholder.MatchString(c.Run[0]):
		return errors.New("the program itself cannot be a slot")
	case at >= 0 && slices.ContainsFunc(c.Run[at:], shellOption.MatchString):
		return errors.New("a shell string is not allowed; put it in a script, and run that")
	case batchFile.MatchString(c.Run[0]) && len(c.slots) > 0:
		return errors.New("a batch file cannot take slots, since cmd.exe reads its arguments as code")
	}
	if err := tomlfault.CheckCommand(c.Run); err != nil {
		return fmt.Errorf("run %w", err)
	}
	for _, used := range placeholder.FindAllStringSubmatch(strings.Join(c.Run, " "), -1) {
		if !slices.Contains(c.slots, used[1]) {
			return fmt.Errorf("the phrase has no slot {%s}", used[1])
		}
	}
	return nil
}
