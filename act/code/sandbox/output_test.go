package sandbox

import (
	"io"
	"strings"
	"testing"
)

func TestOutputKeepsItsStartAndItsEnd(t *testing.T) {
	t.Parallel()
	start, end := strings.Repeat("a", keptOutput), strings.Repeat("z", keptOutput)
	cases := map[string]struct {
		pieces []string
		want   string
	}{
		"short":        {pieces: []string{"one ", "two"}, want: "one two"},
		"just fitting": {pieces: []string{start + end}, want: start + end},
		"long":         {pieces: []string{start + "123", "45" + end}, want: start + "\n[5 bytes left out]\n" + end},
	}
	for name, c := range cases {
		output := &capped{overflow: func(err error) { t.Errorf("%s: %v", name, err) }}
		for _, piece := range c.pieces {
			io.WriteString(output, piece)
		}
		if got := output.String(); got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
