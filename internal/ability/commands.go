package ability

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"jarvis/internal/base/lang"
)

// Commands is a commands file: what people say to an ability, in one language.
type Commands struct {
	Topic string // what its commands are about, as a heading of the help
	// Rules are parts of templates, for any command to use as <name>.
	Rules map[string]string
	// Keywords are the words that a command stands or falls by, with how far from each a mishearing may be. After an
	// equals sign comes how the word sounds in this language.
	Keywords map[string]float64
	Command  []Definition
	// Requests are examples of what each tool serves, by which a small model is offered it. Under a key such as
	// "media action=next", they settle that parameter too.
	Requests map[string][]string
	Lesson   []Lesson
}

// Definition is a spoken command. English says what it does, and other languages add their wordings under its ID.
type Definition struct {
	ID     string // needed only where an intent has several commands
	Intent string
	Tool   string
	Params string   // JSON, for the parameters that no slot gives
	Then   []string // further calls, each a tool and its JSON, in which $name stands for a slot
	Fill   bool     // the intent's filler reads the slots; those of a template that RoleNames has tell it where they are
	Chatty bool     // its answer is the same whatever is said around its slots: "should I fetch my boots, will it snow"
	Loose  bool     // its templates take any words, so they give way to what the classifier is sure of; with no filler, a long name does
	Again  bool     // "more" or "again" after it does it once more
	// If names the condition on which its templates count, since they have other uses. A later step of a sentence is spared
	// it if nothing else fits, as the earlier ones may bring up what it names.
	If string
	// Bare says that its words are only a name, so that no step is spared its condition.
	Bare bool
	// Step says that it works a window, in plain sight. A sentence may have five, and voice control says nothing of them.
	Step bool
	// Talk says that people say the same to each other, so with voice control on it still needs the name.
	Talk bool
	// Last says that it is tried only when the sentence is nothing else.
	Last bool
	// Carries is the verb that the next step may do without: "put Asha in first name and Rao in last name".
	Carries string
	IntentTraits

	Say []string // templates
	// AsSpelt keeps them from being compared by sound, by which a lone word is too easily another: "chup" and "cup".
	AsSpelt bool `toml:"as_spelt"`
	// What a paraphrase of it has to hold somewhere, for the deed and for the thing, and what it must not hold. The first command
	// of an intent that fits is taken.
	Needs, About, Unless string
	Despite              string            // wordings in which a "not" or the like changes nothing
	Never                string            // what even a sentence that fits a template must not hold
	Examples             map[string]string // each with the parameters that it must give
	Misses               []string          // sentences that must not be taken for any command
}

// IntentTraits are declared by the first command of an intent.
type IntentTraits struct {
	Reads bool // it changes nothing, so it may be put as a question, and a wrong guess does no harm
	Later bool // it sets something for later
	// OpenEnded says that it takes any words as its text, so what follows it is done only if that too is for later.
	OpenEnded bool `toml:"open_ended"`
	Verbatim  bool // its text is kept as it was said, with any "no, I mean" in it
	Undivided bool // an "and" in it joins no second command
	Exact     bool // only its templates reach it, and no paraphrase or mishearing
	Aimed     bool // it describes a control, and where that is may be said first: "under Billing, click Edit"
}

// Lesson is one exchange of those that teach a small model the protocol.
type Lesson struct{ User, Model string }

// AllCommands reads the commands that need no ability, and then those of each by rank, every one's English first.
var AllCommands = sync.OnceValue(func() []lang.Data[Commands] {
	files := lang.Read[Commands]("commands")
	for _, a := range registered {
		files = append(files, lang.ReadFrom[Commands](a.Texts, "commands")...)
	}
	return files
})

// Example is a request that a tool serves.
type Example struct{ Text, Use string }

// Requests returns a tool's example requests in every language. A tool that is not built in has none.
func Requests(tool string) []Example { return examples()[tool] }

var examples = sync.OnceValue(func() map[string][]Example {
	all := map[string][]Example{}
	for _, file := range AllCommands() {
		for _, key := range slices.Sorted(maps.Keys(file.Content.Requests)) {
			tool, use, _ := strings.Cut(key, " ")
			for _, text := range file.Content.Requests[key] {
				all[tool] = append(all[tool], Example{Text: text, Use: use})
			}
		}
	}
	return all
})

// FillerOf returns an intent's filler, or nil.
func FillerOf(intent string) Filler {
	for _, a := range registered {
		if fill := a.Fillers[intent]; fill != nil {
			return fill
		}
	}
	return nil
}
