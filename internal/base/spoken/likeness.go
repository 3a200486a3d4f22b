package spoken

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// romanised has the Cyrillic and Greek letters, each followed by its sound.
var romanised = strings.NewReplacer(strings.Fields(`
	а a  б b  в v  г g  ґ g  д d  е e  є e  ж j  з z  и i  і i  к k  л l  м m  н n  о o
	п p  р r  с s  т t  у u  ф f  х h  ц ts  ч ch  ш sh  щ sh  ъ a  ы i  ь i  э e  ю u  я a
	α a  β v  γ g  δ d  ε e  ζ z  η i  θ t  ι i  κ k  λ l  μ m  ν n
	ξ ks  ο o  π p  ρ r  σ s  ς s  τ t  υ i  φ f  χ h  ψ ps  ω o`)...)

func withoutAccents(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}

func soundOfText(text string) Sound {
	text = strings.ToLower(InWords(text))
	text = romanised.Replace(withoutAccents(text))
	return SoundOf(Tokenise(text).Tokens)
}

// Unlikeness is the share of their sounds in which two texts differ, whatever their scripts: from 0 to 1.
func Unlikeness(a, b string) float64 {
	first, second := soundOfText(a), soundOfText(b)
	return first.Distance(second) / float64(max(len(first), len(second), 1))
}

// oneSound has the spellings that no ear tells apart. A Sound blurs more than these: "plan" and "plane" have the same.
var oneSound = strings.NewReplacer(
	"wr", "r", "kn", "n", "wh", "w", "ph", "f", "ck", "k", "ight", "ite", "ll", "l", "ise", "ize",
)

// SoundTheSame reports whether two texts differ only in how they are spelt or parted, as "log in" and "Login" do.
func SoundTheSame(a, b string) bool {
	said := func(text string) string {
		return strings.ReplaceAll(oneSound.Replace(Plain(text)), " ", "")
	}
	return said(a) == said(b)
}
