package speak

import (
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// phraseOpeners are the words before which a speaker may draw a short breath.
var phraseOpeners = strings.Fields(`for at on in with from until by about and but or so because that which when while if
	is are was were has have will can aur lekin`)

// firstClause parts a sentence, so that its beginning can be heard while the rest is being made. It cuts at the first mark
// of punctuation, or sooner between two phrases if a voice of this pace will have the rest ready in time. The rest is
// empty if there is no such place.
func firstClause(sentence string, pace float64) (head, rest string) {
	words := strings.Fields(sentence)
	for i := 1; i < len(words); i++ {
		head, rest = strings.Join(words[:i], " "), strings.Join(words[i:], " ")
		if strings.ContainsAny(head[len(head)-1:], ",;:") {
			return head, rest
		}
		betweenPhrases := i >= 2 && i < len(words)-1 && slices.Contains(phraseOpeners, words[i]) && !slices.Contains(phraseOpeners, words[i-1])
		if betweenPhrases && pace*float64(len(rest)) <= float64(len(head)) {
			return head + ",", rest // with a comma, the voice's tune goes on
		}
	}
	return sentence, ""
}

// pace is the time that the voice last took to make a clip, as a share of the clip's length.
type pace struct{ permille atomic.Int64 }

// recalled is less than any voice needs, so a clip that came sooner had been kept and says nothing of the pace.
const recalled = 5 * time.Millisecond

func (p *pace) note(took, length time.Duration) {
	if took > recalled && length > 0 {
		p.permille.Store(int64(1000 * took / length))
	}
}

func (p *pace) share() float64 { return float64(p.permille.Load()) / 1000 }
