package system

import (
	"context"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"jarvis/act"
)

type calculateParams struct {
	Expression string `json:"expression" max:"500"`
}

// Calculate is calculate.
func Calculate() act.Tool {
	return act.New(act.Spec[calculateParams]{
		Name: "calculate", Description: "work out arithmetic",
		Traits: act.Traits{Reads: true, Answers: true},
		Run: func(_ context.Context, p calculateParams) (act.Result, error) {
			value, err := calculate(p.Expression)
			if err != nil {
				return act.Result{}, err
			}
			return act.Result{Text: digits(value, 15), Reply: replies.Say("sum.answer").Text("value", digits(value, 7))}, nil
		},
	})
}

// digits rounds the fraction to so many significant digits, which also hides binary noise such as 0.30000000000000004.
func digits(value float64, significant int) string {
	size := math.Abs(value)
	if size >= 1e15 || (size < 1e-6 && size > 0) {
		return strconv.FormatFloat(value, 'g', significant, 64)
	}
	whole := len(strconv.Itoa(int(size)))
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', max(significant, min(15, whole+2)), 64), 64)
	return strconv.FormatFloat(rounded+0, 'f', -1, 64)
}

// spellings turn sums as people write them into the parser's language.
var spellings = []struct {
	written *regexp.Regexp
	means   string
}{
	{written: regexp.MustCompile(`(\d),(\d\d),(\d{3})\b`), means: "$1$2$3"}, // 1,00,000
	{written: regexp.MustCompile(`(\d),(\d{3})\b`), means: "$1$2"},
	{written: regexp.MustCompile(`([\d.]+) *% *of\b`), means: "($1/100)*"},
	// A percentage that is added or taken away is one of all that stands before it, as on a calculator.
	{written: regexp.MustCompile(`^([^%]*[\d)]) *([-+]) *([\d.]+) *% *($|[-+])`), means: "($1)*(1$2$3/100)$4"},
	{written: regexp.MustCompile(`([\d.]+) *% *($|[-+*/)])`), means: "($1/100)$2"},
	{written: regexp.MustCompile(`([\d)]) *[x×] *([\d(.-])`), means: "$1*$2"},
	{written: regexp.MustCompile(`÷`), means: "/"},
	{written: regexp.MustCompile(`−`), means: "-"},
	{written: regexp.MustCompile(`^ *=|[=?] *$|\bmath\.`), means: ""},
	{written: regexp.MustCompile(`(^|[^\d.e])(\d{19,})($|[^\d.])`), means: "$1$2.0$3"}, // too long for the parser's integers
}

func calculate(expression string) (float64, error) {
	expression = strings.ToLower(expression)
	for _, s := range spellings {
		for s.written.MatchString(expression) {
			expression = s.written.ReplaceAllString(expression, s.means)
		}
	}
	tree, err := parser.Parse(expression)
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return 0, replies.Say("sum.malformed").Text("reason", reason).Err()
	}
	value, err := evaluate(tree.Node)
	switch {
	case err != nil:
		return 0, err
	case math.IsNaN(value):
		return 0, replies.Say("sum.not_real").Err()
	case math.IsInf(value, 0):
		return 0, replies.Say("sum.too_large").Err()
	}
	return value, nil
}

var (
	constants = map[string]float64{"pi": math.Pi, "e": math.E}
	functions = map[string]func(float64) float64{
		"sqrt": math.Sqrt, "cbrt": math.Cbrt, "abs": math.Abs,
		"round": math.Round, "floor": math.Floor, "ceil": math.Ceil,
		"exp": math.Exp, "ln": math.Log, "log": math.Log10, "log10": math.Log10, "log2": math.Log2,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan,
		"factorial": func(n float64) float64 { return math.Gamma(n + 1) },
		"-":         func(n float64) float64 { return -n },
		"+":         func(n float64) float64 { return n },
	}
)

// evaluate walks the tree itself, since the library's own evaluator has loops, and integers that overflow silently.
func evaluate(node ast.Node) (float64, error) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return float64(n.Value), nil
	case *ast.FloatNode:
		return n.Value, nil
	case *ast.IdentifierNode:
		if value, known := constants[n.Value]; known {
			return value, nil
		}
	case *ast.UnaryNode:
		return apply(n.Operator, n.Node)
	case *ast.BuiltinNode:
		return apply(n.Name, n.Arguments...)
	case *ast.CallNode:
		return apply(n.Callee.String(), n.Arguments...)
	case *ast.BinaryNode:
		return apply(n.Operator, n.Left, n.Right)
	}
	return 0, replies.Say("sum.not_arithmetic").Text("part", node.String()).Err()
}

func apply(name string, arguments ...ast.Node) (float64, error) {
	var values []float64
	for _, argument := range arguments {
		value, err := evaluate(argument)
		if err != nil {
			return 0, err
		}
		values = append(values, value)
	}
	f, known := functions[name]
	if known && len(values) == 1 {
		return f(values[0]), nil
	}
	if len(values) == 2 {
		switch a, b := values[0], values[1]; {
		case (name == "/" || name == "%") && b == 0:
			return 0, replies.Say("sum.by_zero").Err()
		case name == "+":
			return a + b, nil
		case name == "-":
			return a - b, nil
		case name == "*":
			return a * b, nil
		case name == "/":
			return a / b, nil
		case name == "%":
			return math.Mod(a, b), nil
		case name == "^" || name == "**" || name == "pow":
			return math.Pow(a, b), nil
		}
	}
	return 0, replies.Say("sum.unknown").Text("name", name).Count(len(values)).Err()
}
