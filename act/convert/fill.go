package convert

import (
	"slices"
	"strings"

	"jarvis/internal/ability"
	"jarvis/internal/base/spoken"
)

// mention is a unit in a request, with its amount if it has one.
type mention struct {
	name    string
	amount  *float64
	isAsked bool // as in "how many cups"
}

const longestName, longestNumber = 3, 7

// takeUnits takes the longest names first, so that "US dollars" is one.
func takeUnits(r *ability.Request) (all []mention) {
	for from := 0; from < len(r.Tokens); from++ {
		for to := min(len(r.Tokens), from+longestName); to > from; to-- {
			name := spoken.Joined(r.Tokens[from:to])
			if byName()[name] == nil {
				continue
			}
			m := mention{name: name, isAsked: phrasing.Asking.In(r.Tokens[max(0, from-1):from])}
			if isDegrees := from > 0 && strings.HasPrefix(r.Tokens[from-1].Word, "degree"); isDegrees {
				from--
			}
			r.Take(from, to)
			m.amount = takeAmount(r, from)
			all, from = append(all, m), to-1
			break
		}
	}
	return all
}

// takeAmount takes the number that ends at a place: "2.5", "half a", "three quarters of a", "minus 40".
func takeAmount(r *ability.Request, end int) *float64 {
	tokens := r.Left()
	for to := end; to > max(0, end-3); to-- {
		for from := max(0, to-longestNumber); from < to; from++ {
			n, isNumber := spoken.ParseNumber(tokens[from:to])
			if part := phrasing.Parts[spoken.Joined(tokens[from:to])]; part > 0 {
				n, isNumber = part, true
			}
			if !isNumber || (to-from == 1 && len(tokens[from].Word) == 1 && tokens[from].Word[0] > '9') {
				continue
			}
			if from > 0 && tokens[from-1].Word == "minus" {
				from, n = from-1, -n
			} else if before := r.Text[:tokens[from].Start]; n > 0 && (strings.HasSuffix(before, " -") || before == "-") {
				n = -n
			}
			r.Take(from, end)
			return &n
		}
		if !slices.Contains([]string{"a", "an", "of"}, tokens[to-1].Word) {
			break
		}
	}
	return nil
}

// withSigns writes "$20" as "20 US dollar".
func withSigns(r *ability.Request) {
	for i, t := range r.Tokens {
		for sign, name := range phrasing.Names {
			if spoken.Tokenise(sign).Tokens == nil && strings.HasSuffix(r.Text[:t.Start], sign) {
				r.Tokens = slices.Insert(slices.Clone(r.Tokens), i+1, spoken.Token{Word: plain(phrasing.Units[name].Code), Start: t.End, End: t.End})
				r.Words = slices.Insert(r.Words, i+1, ability.Word{})
				return
			}
		}
	}
}

func fill(r *ability.Request) (ability.Command, bool) {
	withSigns(r)
	all := takeUnits(r)
	if len(all) == 1 && byName()[all[0].name][0].Kind == money {
		all = append(all, mention{})
	}
	if len(all) != 2 || (all[0].amount != nil && all[1].amount != nil) {
		return ability.Command{}, false
	}
	if all[1].amount != nil || (all[0].isAsked && all[0].amount == nil && all[1].name != "") {
		slices.Reverse(all)
	}
	p := params{Amount: 1, From: all[0].name, To: all[1].name}
	if all[0].amount != nil {
		p.Amount = *all[0].amount
	}
	for i, t := range r.Left() {
		if phrasing.Densities[t.Word] > 0 {
			p.Of, r.Words[i].Taken = t.Word, true
		}
	}
	r.TakeWords(phrasing.Around)
	if p.To == "" {
		return ability.Asking("convert", replies.Ask("into_what"), p.into), true
	}
	from, to, isAlike := pair(byName()[p.From], byName()[p.To])
	return p.command(), from.name != to.name && (isAlike || needDensity(from, to))
}

func (p params) command() ability.Command {
	c := ability.Calling("convert", "convert", p)
	c.Follow = func(s ability.Sequel) (ability.Command, bool) { return p.into(s.Text) } // "and in yen?"
	return c
}

func (p params) into(text string) (ability.Command, bool) {
	r := ability.Answer(text, nil)
	all := takeUnits(r)
	if r.TakeWords(phrasing.Around); len(all) != 1 || all[0].amount != nil || r.Unaccounted() != nil {
		return ability.Command{}, false
	}
	p.To = all[0].name
	return p.command(), true
}
