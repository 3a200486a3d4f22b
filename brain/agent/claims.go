package agent

import (
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/internal/base/event"
)

// claims are the verbs by which a reply says that something was done, with the tools that can have done it.
var claims = func() (all []claim) {
	for verbs, tools := range map[string]string{
		"open(ed|ing)?|launch(ed|ing)?|start(ed|ing)|khol":                                                      "open_ focus_ set_timer media run_",
		"clos(e|ed|ing)|minimi[sz](e|ed|ing)|maximi[sz](e|ed|ing)|lock(ed|ing)?|band kar":                       "close_ arrange_ lock_ media volume",
		"typ(e|ed|ing)|press(ed|ing)?|click(ed|ing)?|scroll(ed|ing)?|past(e|ed|ing)":                            "scroll",
		"sav(e|ed|ing)|creat(ed|ing)|wrote|writ(e|ing|ten)|fix(ed|ing)|edit(ed|ing)|updated|added|changed|likh": "write_ edit_ run_ screenshot remember set_ volume",
		"delet(e|ed|ing)|remov(e|ed|ing)|trashed|mov(ed|ing)|renam(e|ed|ing)|cancell?ed|hata":                   "trash_ move_file forget cancel_ edit_ run_",
		"set(ting)?|scheduled|turn(ed|ing)|mut(ed|ing)|paus(ed|ing)|cop(ied|ying)|laga":                         "set_ volume media",
		"ran|execut(ed|ing)": "run_",
		"install(ed|ing)?":   "install_",
		"sen(t|ding|d)|emailed|texted|booked|ordered|called|posted|bhej": "",
	} {
		all = append(all, claim{claimPattern(verbs), strings.Fields(tools)})
	}
	return all
}()

type claim struct {
	pattern *regexp.Regexp
	tools   []string // prefixes of their names
}

// claimPattern matches "I've opened", "I'll open", "Opened it", "Opening Firefox", "it has been opened" and "khol diya".
func claimPattern(verbs string) *regexp.Regexp {
	const (
		speaker = `\bI(?:['’](?:ve|ll)| have| will)?(?: (?:just|now|already|successfully|also|gone ahead and))* `
		passive = `\b(?:has|have) (?:now )?been (?:successfully )?|\b(?:is|are) now |\b(?:timer|alarm|reminder|volume|file|message|email) (?:is |was )?`
	)
	return regexp.MustCompile(`(?i)(?:` + speaker + `|` + passive + `)(?:` + verbs + `)\b|\b(?:` + verbs + `)(?: kar)? (?:diya|di|diye|rahi|raha)\b`)
}

var (
	// opener is a sentence that starts with what was done: "Opened it." The plain verb would be an instruction.
	opener = regexp.MustCompile(`(?i)^(?:(?:ok(?:ay)?|sure|alright|done)\W+)?(?:successfully )?(\w+(?:ed|ing)|sent|wrote) (?:\S+ ?){1,5}$`)
	// underWay is a claim, where "I'm called Jarvis" and "I'm open to that" are not.
	underWay = regexp.MustCompile(`(?i)\bI(?:['’]m| am)(?: now| just)? (\w+ing)\b`)
	allDone  = regexp.MustCompile(`(?i)^\W*(all )?(done|it['’]?s done|that['’]?s done|ho gaya|kar diya)\W*$`)
	negation = regexp.MustCompile(`(?i)\b(not|never|cannot|unable|failed|if|would|should|nahi)\b|n['’]t\b|\?\W*$`)
	// anyChange are the tools by which anything may have been done, since what a program makes of them is not known.
	anyChange = strings.Fields("click right_click double_click drag type_text press_key hotkey undo")
	aboutPast = regexp.MustCompile(`(?i)^\W*(did|have|has|was|what (did|have)|kya tumne)\b`)
)

// isFalse reports whether speech claims something that no tool has done, in this turn or among the pending calls.
func (t *task) isFalse(speech string, pending []call) bool {
	steps := append(slices.Clone(t.current.Steps), step{Calls: pending})
	if aboutPast.MatchString(t.words) {
		for _, r := range t.history {
			steps = append(steps, r.Steps...)
		}
	}
	succeeded := func(could func(act.Call) bool) bool {
		return slices.ContainsFunc(steps, func(s step) bool {
			return slices.ContainsFunc(s.Calls, func(c call) bool { return c.Status == event.OK && could(c.Call) })
		})
	}
	for _, sentence := range sentences(speech + " ") {
		if sentence = strings.TrimSpace(sentence); negation.MatchString(sentence) {
			continue
		}
		if allDone.MatchString(sentence) && (t.lastFailure() != "" || !succeeded(func(act.Call) bool { return true })) {
			return true
		}
		sentence = underWay.ReplaceAllString(sentence, "I $1")
		if found := opener.FindStringSubmatch(sentence); found != nil {
			sentence = "I " + found[1]
		}
		for _, c := range claims {
			if c.pattern.MatchString(sentence) && !succeeded(c.couldBe) {
				return true
			}
		}
	}
	return false
}

func (c claim) couldBe(call act.Call) bool {
	_, builtIn := hints[call.Tool]
	return !builtIn || slices.ContainsFunc(slices.Concat(c.tools, anyChange), func(prefix string) bool { return strings.HasPrefix(call.Tool, prefix) })
}

// lastFailure words the failure of the latest step, if it failed.
func (t *task) lastFailure() string {
	for _, s := range t.current.Steps[max(0, len(t.current.Steps)-1):] {
		if i := slices.IndexFunc(s.Calls, func(c call) bool { return c.Status != event.OK }); i >= 0 {
			first, _, _ := strings.Cut(s.Calls[i].Result, "\n")
			return act.Sentence(act.Shorten(first, 200))
		}
	}
	return ""
}

var sentenceEnd = regexp.MustCompile(`[.!?।]["')]*\s+|\n+`)

// sentences cuts text after each sentence. The last piece is what follows the last whole one.
func sentences(text string) (all []string) {
	from := 0
	for _, at := range sentenceEnd.FindAllStringIndex(text, -1) {
		all, from = append(all, text[from:at[1]]), at[1]
	}
	return append(all, text[from:])
}

// speech says a reply's sentences as they arrive, and stops at the first that claims what was not done.
type speech struct {
	task *task
	said int
}

func (s *speech) feed(text string, whole bool) error {
	pieces := sentences(text)
	if !whole {
		pieces = pieces[:len(pieces)-1]
	}
	for ; s.said < len(pieces); s.said++ {
		sentence := strings.TrimSpace(pieces[s.said])
		if s.task.isFalse(sentence, nil) {
			if whole { // until then, the call that bears it out may still come
				return errFalseClaim
			}
			break
		}
		if sentence != "" {
			s.task.say(sentence)
		}
	}
	return nil
}
