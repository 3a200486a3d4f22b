package reflex

import (
	"embed"

	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
)

//go:embed *.toml
var texts embed.FS

var replies = lang.NewBook(texts)

// The keys are explained in the English sentences.toml.
var wording = lang.Merge[struct {
	Greetings                                lang.List
	Weighty, Pronouns, Little, Ties, Quoting slot.Words
	ClauseBreak                              lang.Pattern `toml:"clause_break"`
	NotABreak                                lang.Pattern `toml:"not_a_break"`
	BeforeName                               slot.Words   `toml:"before_name"`
	AfterName                                slot.Words   `toml:"after_name"`
	PointsBack                               slot.Words   `toml:"points_back"`
	Places                                   map[string]string

	Overheard struct {
		Polite, Social, Opens, Closes lang.Pattern
		GoesOn                        lang.Pattern `toml:"goes_on"`
	}
	Correction struct{ Marker, Plain lang.Pattern }
	Choice     struct{ First, Second, Third, Last, Both, Neither, One, Around, Pointing slot.Words }
	Lesson     struct {
		Opens, Then, Verb lang.Pattern
		OpensForVerb      lang.Pattern `toml:"opens_for_verb"`
	}
}]("sentences")
