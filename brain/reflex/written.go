package reflex

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"jarvis/internal/base/keys"
	"jarvis/internal/base/spoken"
)

// The slots here are things that are written one way and said another.

var spokenMarks = strings.NewReplacer(" dot ", ".", " slash ", "/", "tilde ", "~", " underscore ", "_")

func written(s spoken.Sentence, from, to int) string {
	return strings.Trim(strings.TrimRight(spokenMarks.Replace(s.Between(from, to)), ".!?, "), `"'“”`)
}

var webAddress = regexp.MustCompile(`(?i)^(https?://\S+|([a-z0-9-]+\.)+(com|org|net|edu|gov|io|in|uk|co|dev|app|ai|tv|me|de|info)(/\S*)?)$`)

func readURL(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	address := written(s, from, to)
	return asJSON(address), webAddress.MatchString(address)
}

// filePath starts at a root or at home, or else is one word with a type.
var filePath = regexp.MustCompile(`^(~|/|[A-Za-z]:\\)|^\S+\.[A-Za-z]\w{0,4}$`)

func readPath(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	path := written(s, from, to)
	return asJSON(path), filePath.MatchString(path) && !webAddress.MatchString(path) && !spoken.Joiner.MatchString(path)
}

func readChord(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	chord, err := keys.Parse(strings.ReplaceAll(strings.ReplaceAll(written(s, from, to), ",", ""), " plus ", " "))
	return asJSON(strings.ToLower(chord.String())), err == nil
}

var namedLevels = map[string]int{"max": 100, "maximum": 100, "full": 100, "loudest": 100, "highest": 100, "half": 50, "halfway": 50, "minimum": 5, "lowest": 5}

func readLevel(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	if level, named := namedLevels[spoken.Joined(s.Tokens[from:to])]; named {
		return asJSON(level), true
	}
	n, ok := spoken.ParseNumber(s.Tokens[from:to])
	return asJSON(int(n)), ok && n <= 100 && n == float64(int(n)) && !strings.HasPrefix(s.Between(from, to), "-")
}

var (
	// sumForms turn the phrases that put their verb first into the usual order.
	sumForms = []struct {
		said  *regexp.Regexp
		means string
	}{
		{regexp.MustCompile(`\$|₹| (?:dollars|rupees|pounds|euros)\b`), ""},
		{regexp.MustCompile(`^((?:add|(?:the )?sum of) .+?), (?:and )?(.+?)(?:, (?:and )?(.+?))?(?:, (?:and )?(.+?))?$`), "$1 and $2 + $3 + $4"},
		{regexp.MustCompile(`( \+ )+$`), ""},
		{regexp.MustCompile(`^(.+) (?:ka|ke) (.+) ?(?:percent|%)$`), "$2 % of $1"},
		{regexp.MustCompile(`^(.+?) ?(?:percent|%) off (?:of )?(.+)$`), "$2 - $1 % of $2"},
		{regexp.MustCompile(`^(\d+/\d+) of (.+)$`), "$1 * $2"},
		{regexp.MustCompile(`^how many times (?:can|does) (.+) (?:go|be divided) into (.+)$`), "$2 / $1"},
		{regexp.MustCompile(`^(?:add|(?:the )?sum of) (.+) (?:and|to|with) (.+)$`), "$1 + $2"},
		{regexp.MustCompile(`^(?:subtract|take) (.+) from (.+)$`), "$2 - $1"},
		{regexp.MustCompile(`^(?:multiply|(?:the )?product of) (.+) (?:and|by|with) (.+)$`), "$1 * $2"},
		{regexp.MustCompile(`^divide (.+) by (.+)$`), "$1 / $2"},
	}
	operatorWords = strings.NewReplacer("multiplied by", "*", "divided by", "/", "to the power of", "^", "percent of", "% of", "squared", "^ 2", "cubed", "^ 3",
		"plus", "+", "minus", "-", "times", "*", " over ", " / ", " x ", " * ", "×", "*", "÷", "/", " guna ", " * ", " into ", " * ", " bata ", " / ", "the square root of", "√", "square root of", "√", "the root of", "√")
	operator = regexp.MustCompile(`% of|[-+*/^√]`)
)

// readSum reads arithmetic with at least one operation.
func readSum(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	text := strings.ToLower(written(s, from, to))
	for _, form := range sumForms {
		text = form.said.ReplaceAllString(text, form.means)
	}
	text = operatorWords.Replace(hyphenated.ReplaceAllString(text, "$1 $2"))
	operators, operands := operator.FindAllString(text, -1), operator.Split(text, -1)
	var sum strings.Builder
	for i, operand := range operands {
		n, isNumber := spoken.ParseNumber(spoken.Tokenise(operand).Tokens)
		rooted, rootNext := i > 0 && operators[i-1] == "√", i < len(operators) && operators[i] == "√"
		switch number := strconv.FormatFloat(n, 'f', -1, 64); {
		case rootNext && strings.TrimSpace(operand) == "" && !rooted:
			continue
		case !isNumber || rootNext || strings.ContainsAny(operand, "()%=!"):
			return nil, false
		case rooted:
			sum.WriteString("sqrt(" + number + ")")
		default:
			sum.WriteString(number)
		}
		if i < len(operators) {
			sum.WriteString(" " + operators[i] + " ")
		}
	}
	return asJSON(sum.String()), len(operators) > 0
}

var hyphenated = regexp.MustCompile(`(\pL)-(\pL)`)
