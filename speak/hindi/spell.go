package hindi

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// englishSpelling finds what Roman Hindi never writes.
	englishSpelling = regexp.MustCompile(`x|c([^ch]|$)|wh|ou|ea|oa|[^aeiou]y$|(ing|ed|tion|ers?|[bcdfgklmnprt]s)$|^(s[cpt]r|[bcfgps]l)`)
	letters         = regexp.MustCompile(`cch+|chh|[kgcjtdpbs]h|aa|ai|au|ee|ei|ii|oo|uu|.`)

	consonants = table("k क kh ख g ग gh घ ch च c च chh छ cch च्छ cchh च्छ j ज jh झ t त th थ d द dh ध " +
		"n न p प ph फ b ब bh भ m म y य r र l ल v व w व sh श s स h ह z ज़ f फ़ q क़")
	vowels = table("a अ aa आ i इ ee ई ii ई u उ oo ऊ uu ऊ e ए ai ऐ ei ए o ओ au औ")
	signs  = table("aa ा i ि ee ी ii ी u ु oo ू uu ू e े ai ै ei े o ो au ौ")
	// A vowel that ends a word is long.
	lengthened = table("a aa i ee u oo")
)

func table(pairs string) map[string]string {
	all := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(pairs), 2) {
		all[pair[0]] = pair[1]
	}
	return all
}

// isNasal reports whether an "n" is only the nasal sound of the vowel before it.
func isNasal(parts []string, n int) bool {
	if n == len(parts)-1 {
		return parts[n-1] == "ei" || parts[n-1] == "o"
	}
	return parts[n+1] == "g"
}

// spell writes a word that the lexicon lacks, letter by letter.
func spell(word string) string {
	var out strings.Builder
	parts := letters.FindAllString(word, -1)
	for i, part := range parts {
		last, afterConsonant := i == len(parts)-1, i > 0 && consonants[parts[i-1]] != ""
		long := lengthened[part]
		if last && long != "" {
			part = long
		}
		switch {
		case vowels[part] != "" && afterConsonant:
			out.WriteString(signs[part])
		case vowels[part] != "":
			out.WriteString(vowels[part])
		case part == "n" && i > 1 && !afterConsonant && isNasal(parts, i):
			out.WriteString("ं")
		case !last && consonants[parts[i+1]] != "":
			out.WriteString(consonants[part] + "्")
		default:
			out.WriteString(consonants[part])
		}
	}
	return out.String()
}
