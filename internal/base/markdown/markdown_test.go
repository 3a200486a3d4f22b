package markdown

import (
	"strings"
	"testing"
)

func outline(nodes []Node) (text string) {
	for _, n := range nodes {
		text += n.Text
		if n.Tag != "" {
			text += strings.TrimSpace(n.Tag+" "+n.Href) + "(" + outline(n.Children) + ")"
		}
	}
	return text
}

func TestAnAnswerBecomesHarmlessElements(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]string{
		"# Plan\n\n1. **Boil** it\n2. *Wait*":       "h2(Plan)ol(li(strong(Boil) it)li(em(Wait)))",
		"Roses are red,\nviolets &amp; so on\\.":    "p(Roses are red,\nviolets & so on.)",
		"```go\nif a < b {\n\treturn\n}\n```":       "pre(if a < b {\n\treturn\n}\n)",
		"Use `a\\*b` here":                          "p(Use code(a\\*b) here)",
		"| a | b |\n|-|-|\n| 1 | 2 |":               "table(tr(th(a)th(b))tr(td(1)td(2)))",
		"[docs](https://example.org/a?b=1&amp;c)":   "p(a https://example.org/a?b=1&c(docs))",
		"See https://example.org.":                  "p(See a https://example.org(https://example.org).)",
		"![cat](http://example.org/c.png)":          "p(a http://example.org/c.png(cat))",
		"[x](javascript:alert(1)) [y](/api/export)": "p(x y)",
		"[x](JaVa&#115;cript:1) <file:///etc>":      "p(x file:///etc)",
		"a <img src=x onerror=1> b":                 "p(a <img src=x onerror=1> b)",
		"<script>\nalert(1)\n</script>":             "p(<script>\nalert(1)\n</script>)",
	} {
		if got := outline(Parse(answer)); got != want {
			t.Errorf("%q: got %q, want %q", answer, got, want)
		}
	}
}

func TestNestingIsBoundedAndNoWordIsLost(t *testing.T) {
	t.Parallel()
	got := outline(Parse(strings.Repeat("> ", 500) + "deep"))
	if strings.Count(got, "(") != deepest || !strings.Contains(got, "deep") {
		t.Error(got)
	}
}
