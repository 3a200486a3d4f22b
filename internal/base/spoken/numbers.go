package spoken

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// ParseNumber reads all of the tokens as one number, in digits or in the words of any language.
func ParseNumber(tokens []Token) (float64, bool) {
	if len(tokens) == 0 {
		return 0, false
	}
	if shift, isShift := shifts.of(tokens[0]); isShift {
		return parseShifted(shift, tokens[1:])
	}
	if point := pointWords.Index(tokens); point > 0 && point < len(tokens)-1 {
		return parseDecimal(tokens[:point], tokens[point+1:])
	}
	if n, ok := parseFraction(tokens); ok {
		return n, true
	}
	return parseSum(tokens)
}

// parseFraction reads "3/4", "1 1/2", "two and a half" and "half a", with any scales after them: "half a million".
func parseFraction(tokens []Token) (float64, bool) {
	scale := 1.0
	for len(tokens) > 1 && scales[tokens[len(tokens)-1].Word] > 0 {
		scale, tokens = scale*scales[tokens[len(tokens)-1].Word], tokens[:len(tokens)-1]
	}
	if n, known := amounts[Joined(tokens)]; known {
		return n * scale, scale > 1
	}
	for cut := 1; cut < len(tokens); cut++ {
		if part, known := addedFractions[Joined(tokens[cut:])]; known {
			n, ok := parseSum(tokens[:cut])
			return (n + part) * scale, ok
		}
	}
	last := len(tokens) - 1
	if last < 1 || last > 2 || tokens[last].Mark != "/" {
		return 0, false
	}
	whole, isWhole := parseSum(tokens[:last-1])
	above, hasAbove := wordValue(tokens[last-1])
	below, hasBelow := wordValue(tokens[last])
	return (whole + above/below) * scale, isWhole && hasAbove && hasBelow && above < below
}

// parseShifted reads the number that a word before it moves by a fraction: "saadhe paanch" is five and a half.
func parseShifted(shift float64, tokens []Token) (float64, bool) {
	if len(tokens) == 0 {
		return 1 + shift, shift != 0.5 // one and a half has a word of its own
	}
	n, isNumber := wordValue(tokens[0])
	n += shift
	if scale := scales[tokens[0].Word]; scale > 0 { // "sava sau"
		n, isNumber = (1+shift)*scale, true
	}
	for _, t := range tokens[1:] {
		n *= scales[t.Word]
	}
	return n, isNumber && n > 0
}

// parseDecimal reads the two sides of "three point one four".
func parseDecimal(whole, decimals []Token) (float64, bool) {
	n, ok := ParseNumber(whole)
	for place, t := range decimals {
		digit, isNumber := wordValue(t)
		n += digit / math.Pow(10, float64(place+1))
		ok = ok && isNumber && digit < 10
	}
	return n, ok
}

// parseSum reads words that add up and multiply: "two thousand three hundred and five".
func parseSum(tokens []Token) (float64, bool) {
	var total float64   // the thousands and above
	var group float64   // what has been said since
	room := math.Inf(1) // the next word must be below this: "twenty five" is one number, and "five twenty" is not
	for i, t := range tokens {
		scale := scales[t.Word]
		n, isNumber := wordValue(t)
		switch {
		case scale >= 1000:
			total += cmp.Or(group, 1) * scale
			group, room = 0, 1000
		case scale > 0:
			group, room = cmp.Or(group, 1)*scale, scale
		case goesWithScale(tokens, i):
		case !isNumber || n >= room:
			return 0, false
		case tens.has(t):
			group, room = group+n, 10
		default:
			group, room = group+n, 0
		}
	}
	return total + group, true
}

// goesWithScale reports whether a token is the "a" or the "and" of "a hundred and five".
func goesWithScale(tokens []Token, i int) bool {
	switch i {
	case len(tokens) - 1:
		return false
	case 0:
		return beforeScale[tokens[0].Word] && scales[tokens[1].Word] > 0
	}
	return afterScale[tokens[i].Word] && scales[tokens[i-1].Word] > 0
}

var numeral = regexp.MustCompile(`^\d+(,\d{2,3})*(\.\d+)?$`)

// wordValue reads one token as a number.
func wordValue(t Token) (float64, bool) {
	if numeral.MatchString(t.Word) {
		n, err := strconv.ParseFloat(strings.ReplaceAll(t.Word, ",", ""), 64)
		return n, err == nil
	}
	if n, known := numbers.written[t.Word]; known {
		return n, true
	}
	if n, known := writtenNumbers[t.Word]; known {
		return n, true
	}
	n, known := numbers.sounded[t.Folded]
	return n, known && !notNumbers[t.Word]
}

// plainNumber reads a whole number below a hundred from the start of the tokens, and counts its tokens. It leaves out the
// words of folded languages, which are too like other words ("do", "teen") to be taken for a time or a day with no sign of it.
func plainNumber(tokens []Token) (value, n int) {
	digits, err := strconv.Atoi(word(tokens, 0))
	if err == nil && digits < 100 {
		return digits, 1
	}
	first, known := plainWord(word(tokens, 0))
	if !known {
		return 0, 0
	}
	second, _ := plainWord(word(tokens, 1))
	if tens.has(tokens[0]) && second > 0 && second < 10 {
		return first + second, 2
	}
	return first, 1
}

func plainWord(word string) (int, bool) {
	n, known := numbers.written[word]
	if !known || n >= 100 || n != math.Trunc(n) {
		return 0, false
	}
	return int(n), true
}
