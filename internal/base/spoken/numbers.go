package spoken

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// numbered gives each entry of a list its value. An entry is one or more spellings, parted by "/".
func numbered(into map[string]float64, first, stride float64, list string, key func(string) string) {
	for i, entry := range strings.Fields(list) {
		for spelling := range strings.SplitSeq(entry, "/") {
			into[key(spelling)] = first + stride*float64(i)
		}
	}
}

const (
	belowTwenty = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
	tens        = "twenty thirty forty/fourty fifty sixty seventy eighty ninety"
)

var englishNumbers, hindiNumbers = func() (english, hindi map[string]float64) {
	english, hindi = map[string]float64{}, map[string]float64{}
	numbered(english, 0, 1, belowTwenty, strings.ToLower)
	numbered(english, 20, 10, tens, strings.ToLower)
	numbered(hindi, 1, 1, `ek do teen chaar paanch/paach chhe/chhah/cheh saat aath nau das
		gyarah/gyara barah/bara terah chaudah/chauda pandrah/pandra solah/sola satrah/satra atharah/athara unnees bees
		ikkees baees/bais teis chaubees pachees chhabbees sattaees atthaees untees tees
		iktees battees taintees chauntees paintees chhattees saintees adtees untalees chalees
		iktalees bayalees taintalees chavalees paintalees chhiyalees saintalees adtalees unchaas pachaas`, Fold)
	numbered(hindi, 55, 0, "pachpan", Fold)
	numbered(hindi, 70, 10, "sattar assi nabbe", Fold)
	numbered(hindi, 0.5, 1, "aadha/aadhe dedh/derh dhai/dhaai/adhai", Fold)
	return english, hindi
}()

var (
	scales = map[string]float64{"hundred": 100, "sau": 100, "thousand": 1e3, "hazaar": 1e3, "hazar": 1e3, "lakh": 1e5, "million": 1e6, "crore": 1e7, "billion": 1e9}
	// shifts are the Hindi words that move the next number: "saadhe paanch" is five and a half.
	shifts  = map[string]float64{Fold("saadhe"): 0.5, Fold("sava"): 0.25, Fold("paune"): -0.25}
	numeral = regexp.MustCompile(`^\d+(,\d{2,3})*(\.\d+)?$`)
)

// foldLikeNumbers are English words that fold to a Hindi number.
var foldLikeNumbers = Words("the dash bar base at car tin this these")

func wordValue(t Token) (float64, bool) {
	if numeral.MatchString(t.Word) {
		n, err := strconv.ParseFloat(strings.ReplaceAll(t.Word, ",", ""), 64)
		return n, err == nil
	}
	if n, ok := englishNumbers[t.Word]; ok {
		return n, true
	}
	if t.Word == "saath" || t.Word == "sath" { // sixty, which folds like "saat", seven
		return 60, true
	}
	n, ok := hindiNumbers[t.Folded]
	return n, ok && !foldLikeNumbers[t.Word]
}

// ParseNumber reads all of the tokens as one number, in digits or in the words of either language.
func ParseNumber(tokens []Token) (float64, bool) {
	if len(tokens) == 0 {
		return 0, false
	}
	if shift, ok := shifts[tokens[0].Folded]; ok {
		if len(tokens) == 1 {
			return 1 + shift, shift != 0.5
		}
		n, ok := wordValue(tokens[1])
		return n + shift, ok && len(tokens) == 2
	}
	if i := slices.IndexFunc(tokens, func(t Token) bool { return t.Word == "point" }); i > 0 && i < len(tokens)-1 {
		n, ok := ParseNumber(tokens[:i])
		for place, t := range tokens[i+1:] {
			digit, isNumber := wordValue(t)
			n, ok = n+digit/math.Pow(10, float64(place+1)), ok && isNumber && digit < 10
		}
		return n, ok
	}
	var total, group float64
	room := math.Inf(1) // the next word must be below this: "twenty five" is one number, and "five twenty" is not
	for i, t := range tokens {
		scale, last := scales[t.Word], i == len(tokens)-1
		n, isNumber := wordValue(t)
		switch {
		case scale == 100:
			group, room = max(group, 1)*100, 100
		case scale > 0:
			total, group, room = total+max(group, 1)*scale, 0, 1000
		case !last && ((t.Word == "and" && i > 0 && scales[tokens[i-1].Word] > 0) || (t.Word == "a" && i == 0 && scales[tokens[1].Word] > 0)):
		case isNumber && n < room:
			if group, room = group+n, 0; englishNumbers[t.Word] >= 20 {
				room = 10
			}
		default:
			return 0, false
		}
	}
	return total + group, true
}
