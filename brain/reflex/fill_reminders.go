package reflex

import (
	"slices"
	"strings"

	"jarvis/internal/base/spoken"
)

// note is an alarm or a reminder, as far as it is known.
type note struct {
	r      *Reflex
	intent string
	when   spoken.When
	text   string
}

type reminderParams struct {
	Alarm  bool   `json:"alarm,omitempty"`
	At     string `json:"at"`
	Repeat string `json:"repeat,omitempty"`
	Text   string `json:"text,omitempty"`
}

// command sets it, or asks for the first thing that is missing.
func (n note) command() (Command, bool) {
	now := n.r.Now()
	c, schedules := Command{Intent: n.intent}, n.when.Schedules(now)
	switch {
	case n.intent == setReminder && n.text == "":
		c.Ask, c.Answer = "What should I remind you of?", n.withText
	case len(schedules) == 0 || (n.intent == setAlarm && n.when.Vague()):
		c.Ask, c.Answer = "For what time?", n.withTime
	default:
		for _, s := range schedules {
			p := reminderParams{Alarm: n.intent != setReminder && n.text != "", At: s.At.Format("2006-01-02T15:04"), Repeat: s.Repeat.String(), Text: n.text}
			if s.After > 0 {
				p.At = "in " + spoken.Length(s.After)
			}
			if !s.Until.IsZero() && p.Repeat != "" {
				p.Repeat += s.Until.Format(" until January 2 2006")
			}
			c.Calls = append(c.Calls, call("set_reminder", p))
		}
	}
	return c, true
}

func (n note) withText(text string) (Command, bool) {
	if yes, isAnswer := YesOrNo(text); strings.HasSuffix(strings.TrimSpace(text), "?") || (isAnswer && !yes) {
		return Command{}, false
	}
	s := spoken.Tokenise(text)
	when, used := spoken.FindWhen(s.Tokens, n.r.Now())
	n.when, n.text = n.when.With(when), words(s, used, introducers.Leading(s.Tokens[:min(1, len(s.Tokens))]), len(s.Tokens))
	return n.command()
}

func (n note) withTime(text string) (Command, bool) {
	tokens := spoken.Tokenise(text).Tokens
	when, used := spoken.FindWhen(tokens, n.r.Now())
	if seconds, ok := spoken.ParseDuration(tokens); ok {
		return n.withTime("in " + spoken.Length(secondsOf(seconds)))
	}
	for i, t := range tokens {
		if !used[i] && !padding[t.Word] {
			return Command{}, false
		}
	}
	if !slices.Contains(used, true) {
		return Command{}, false
	}
	n.when = when.With(n.when)
	return n.command()
}

var (
	reminding = spoken.Words("remind reminded reminder reminders remember forget yaad yad notify alert")
	waking    = spoken.Words("wake up jagao jaga jagana jagaye jagaiye utha uthao uthana")
)

func fillReminder(r *Reflex, s spoken.Sentence) (Command, bool) {
	when, used := spoken.FindWhen(s.Tokens, r.Now())
	return note{r, setReminder, when, subject(s, used, reminding, true)}.command()
}

func fillAlarm(r *Reflex, s spoken.Sentence) (Command, bool) {
	when, used := spoken.FindWhen(s.Tokens, r.Now())
	n := note{r, setAlarm, when, subject(s, used, timerNouns, false)}
	if label := spoken.Tokenise(n.text).Tokens; waking.In(label) || spoken.Words("off ring sound").In(label) {
		n.text = ""
	}
	if i := waking.Index(s.Tokens); i >= 0 && (s.Tokens[i].Word != "up" || !spoken.Words("set")[s.Tokens[max(0, i-1)].Word]) {
		n.when = when.InTheMorning()
	}
	return n.command()
}

var (
	// introducers come just before what a reminder is about.
	introducers = spoken.Words("to that about of for ki ke called named saying")
	// framing are the words of the request itself, on either side of its subject.
	framing = spoken.Words(`please can could would will you i id like want need must have said me us my a an the new set up create make add put send give schedule
		hey ok okay dont let help be so now thanks kya aap ap tum mujhe muje mujhko mai main me mere liye ek naya ko ka ki ke baare bare mei mein
		dila dilao dilana dilaye dilayen dilaen dilaaye dilaayen dilaiye dilayiye dilaana dena do de dijiye kar karo kare karen karein kariye kijiye
		karaye karao kareye karana karna karne karsakte sakte sakti hai he hain ho hoga hu hoon chahta chahiye rakhna n zarurat
		banao banaye banaen banayen lagao laga lagaye lagaiye cancel delete remove hata hatao karde kardo`)
)

// subject returns what a sentence is about, as it was said, less the words that say when. In English it follows the word
// of the request ("remind me to X"), and in Hindi it comes before ("X yaad dilao").
func subject(s spoken.Sentence, used []bool, request spoken.Set, orBefore bool) string {
	at := request.Index(s.Tokens)
	from, introduced := at+1, false
	for ; from < len(s.Tokens) && !introduced; from++ {
		word, next := s.Tokens[from].Word, s.Tokens[min(from+1, len(s.Tokens)-1)].Word
		if introduced = introducers[word] && !used[from] && next != "me" && next != "liye"; !introduced && !used[from] && !framing[word] && !introducers[word] && !request[word] {
			break
		}
	}
	if at < 0 || (!introduced && !orBefore) {
		return ""
	}
	if text := words(s, used, from, len(s.Tokens)); text != "" || !orBefore {
		return text
	}
	from, to := 0, at
	for from < to && (used[from] || framing[s.Tokens[from].Word] || introducers[s.Tokens[from].Word]) {
		from++
	}
	for to > from && (used[to-1] || (framing[s.Tokens[to-1].Word] && s.Tokens[to-1].Word != "karne") || introducers[s.Tokens[to-1].Word]) {
		to--
	}
	return words(s, used, from, to)
}

// words is a stretch of the text without the tokens that are used, and without a closing "please".
func words(s spoken.Sentence, used []bool, from, to int) string {
	for to > from && (used[to-1] || s.Tokens[to-1].Word == "please") {
		to--
	}
	var runs []string
	for from < to {
		end := from
		for end < to && !used[end] {
			end++
		}
		if end > from {
			runs = append(runs, strings.TrimRight(s.Between(from, end), ".?! "))
		}
		from = end + 1
	}
	return strings.Join(runs, " ")
}
