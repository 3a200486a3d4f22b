package reflex

import (
	"slices"

	"jarvis/brain/reflex/classify"
	"jarvis/internal/ability"
	"jarvis/internal/ability/slot"
	"jarvis/internal/base/spoken"
)

// account fills a command's slots, and lets it stand only if each word is in one of them or means nothing for it.
func (r reading) account(d compiled, request *ability.Request) (Command, bool) {
	command, filled := d.command(nil), true
	if fill := ability.FillerOf(d.Intent); fill != nil {
		command, filled = fill(request)
	}
	if r.Observe != nil {
		r.Observe(d.Intent, request)
	}
	if !filled || (request.Unaccounted() != nil && !r.overlooks(d, request)) {
		return Command{}, false
	}
	return d.withSequels(command), true
}

const (
	mostSpare = 3   // words
	verySure  = 0.9 // the odds from which even an unusual one may be
)

// overlooks lets a question that changes nothing have an everyday word to spare, if that can be no slot's. A chatty one may
// have a few of any kind, unless they stand where a name would.
func (r reading) overlooks(d compiled, request *ability.Request) bool {
	left := request.Unaccounted()
	if !traitsOf(d.Intent).Reads || d.Intent == Cancel || request.Odds == 1 || len(left) > mostSpare {
		return false
	}
	return !slices.ContainsFunc(left, func(t spoken.Token) bool {
		i := slices.Index(request.Tokens, t)
		before, after := request.Tokens[max(0, i-2):i], request.Tokens[i+1:min(i+2, len(request.Tokens))]
		mayBeAName := !r.model().IsEveryday(t) && (wording.BeforeName.In(before) || wording.AfterName.In(after))
		switch w := request.Words[i]; {
		case w.Weighty || w.Role != ability.NoRole:
			return true
		case len(left) == 1 && r.model().IsEveryday(t):
			return false
		}
		return mayBeAName || request.Odds < verySure || !d.Chatty
	})
}

func (r reading) model() *classify.Model {
	if r.Model == nil {
		return classify.Shipped()
	}
	return r.Model
}

// templated is a sentence that fits a template, whose own words are idle.
func (r reading) templated(d compiled, s spoken.Sentence, slots []filled) *ability.Request {
	request := &ability.Request{Sentence: s, ID: d.ID, Now: r.Now, Odds: 1}
	inSlot := make([]*filled, len(s.Tokens))
	for n, f := range slots {
		for i := f.from; i < f.to; i++ {
			inSlot[i] = &slots[n]
		}
	}
	for i, isWeighty := range r.weighty(d, s) {
		word := ability.Word{Idle: true, Frames: true}
		if inSlot[i] != nil {
			word = ability.Word{Role: ability.RoleNames[inSlot[i].name], Weighty: isWeighty}
		}
		request.Words = append(request.Words, word)
	}
	return request
}

// tagged is a paraphrase, with what has been learnt of its words.
func (r reading) tagged(d compiled, s spoken.Sentence) *ability.Request {
	model := r.model()
	request := &ability.Request{Sentence: s, ID: d.ID, Now: r.Now}
	own, weighty := make([]bool, len(s.Tokens)), r.weighty(d, s)
	for _, p := range []pattern{r.lead, r.trail, r.aside, d.despite} {
		p.covers(r.ctx, s, own)
	}
	frames := slices.Clone(own)
	for _, p := range []pattern{d.needs, d.about} {
		if p != nil {
			p.covers(r.ctx, s, own)
		}
	}
	for i, role := range model.Tagger.Tag(d.Intent, s.Tokens) {
		t := s.Tokens[i]
		isLearnt := model.IsIdle
		if before := s.Tokens[max(0, i-2):i]; !traitsOf(d.Intent).Reads && wording.BeforeName.In(before) { // "on school nights"
			isLearnt = model.IsUsual
		}
		isLittle := wording.Pronouns.Has(t.Word) || wording.Little.Has(t.Word)
		isKnown := own[i] || isLittle || templateWords()[d.Intent][t.Folded] || isLearnt(d.Intent, t)
		word := ability.Word{Role: role, Weighty: weighty[i], Idle: isKnown && !weighty[i], Frames: frames[i] || isLittle}
		request.Words = append(request.Words, word)
	}
	return request
}

// weighty marks the words that change what is asked for wherever they stand: a "not" or an "except", a number, a day.
func (r reading) weighty(d compiled, s spoken.Sentence) []bool {
	harmless, weighty := make([]bool, len(s.Tokens)), spoken.MarkTimeWords(s.Tokens, r.Now())
	r.aside.covers(r.ctx, s, harmless)
	d.despite.covers(r.ctx, s, harmless)
	for i, t := range s.Tokens {
		isNumber := (slot.IsCount(t) || t.Word[0] <= '9') && !wording.Pronouns.Has(t.Word)
		weighty[i] = (weighty[i] || isNumber || wording.Weighty.Has(t.Word)) && !harmless[i]
	}
	return weighty
}
