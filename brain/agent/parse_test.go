package agent

import (
	"slices"
	"testing"
)

func TestTheLastSentenceIsWholeAsSoonAsTheSpeechCloses(t *testing.T) {
	t.Parallel()
	for soFar, want := range map[string][]string{
		`{"actions":[],"speak":"It is 3.`:           nil,
		`{"actions":[],"speak":"It is 3.14."`:       {"It is 3.14.\n"},
		`{"actions":[],"speak":"Yes. He said \"no`:  {"Yes. "},
		`{"actions":[],"speak":"Yes. Madrid","done`: {"Yes. ", "Madrid\n"},
	} {
		answer, whole := answerSoFar(soFar)
		if whole {
			answer += "\n"
		}
		if all := sentences(answer); !slices.Equal(all[:len(all)-1], want) {
			t.Errorf("%s gives %q, want %q", soFar, all, want)
		}
	}
}
