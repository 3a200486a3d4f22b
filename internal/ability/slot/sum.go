package slot

import (
	"encoding/json"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// sumForm turns a way of saying a sum into the usual order.
type sumForm struct {
	Said  *regexp.Regexp
	Means string
}

var sumForms, operatorWords = func() (forms []sumForm, _ *strings.Replacer) {
	operators := map[string]string{}
	for _, file := range lang.Read[struct {
		Forms     []sumForm
		Operators map[string]string
	}]("sums") {
		forms = append(forms, file.Content.Forms...)
		maps.Copy(operators, file.Content.Operators)
	}
	return forms, replacer(operators)
}()

var (
	operator   = regexp.MustCompile(`% of|[-+*/^√]`)
	hyphenated = regexp.MustCompile(`(\pL)-(\pL)`)
)

// HasOperator reports whether any of the words is an operation of arithmetic.
func HasOperator(tokens []spoken.Token) bool {
	return operator.MatchString(operatorWords.Replace(" " + spoken.Joined(tokens) + " "))
}

// readSum reads arithmetic with at least one operation.
func readSum(s spoken.Sentence, from, to int) (json.RawMessage, bool) {
	text := strings.ToLower(written(s, from, to))
	for _, form := range sumForms {
		text = form.Said.ReplaceAllString(text, form.Means)
	}
	text = operatorWords.Replace(hyphenated.ReplaceAllString(text, "$1 $2"))
	operators, operands := operator.FindAllString(text, -1), operator.Split(text, -1)
	var sum strings.Builder
	for i, operand := range operands {
		operand, isPercentage := strings.CutSuffix(strings.TrimSpace(operand), "%")
		n, isNumber := spoken.ParseNumber(spoken.Tokenise(operand).Tokens)
		number := strconv.FormatFloat(n, 'f', -1, 64)
		rooted := i > 0 && operators[i-1] == "√"
		rootNext := i < len(operators) && operators[i] == "√"
		switch {
		case rootNext && strings.TrimSpace(operand) == "" && !rooted:
			continue
		case !isNumber || rootNext || strings.ContainsAny(operand, "()%=!"):
			return nil, false
		case rooted:
			sum.WriteString("sqrt(" + number + ")")
		default:
			sum.WriteString(number)
		}
		if isPercentage {
			sum.WriteString("%")
		}
		if i < len(operators) {
			sum.WriteString(" " + operators[i] + " ")
		}
	}
	return JSON(sum.String()), len(operators) > 0
}
