package reflex

import (
	"fmt"
	"regexp"
)

var (
	politeOpening = regexp.MustCompile(fmt.Sprintf(`^(%s )+`, wording.Overheard.Polite))
	social        = regexp.MustCompile(fmt.Sprintf(`\b%s\b`, wording.Overheard.Social))
	requesting    = regexp.MustCompile(fmt.Sprintf(`^%s\b|\b%s$`, wording.Overheard.Opens, wording.Overheard.Closes))
	elliptical    = regexp.MustCompile(fmt.Sprintf(`^%s (\S+ ){0,2}\S+$`, wording.Overheard.GoesOn))
)

// Addressed judges whether a plain sentence, overheard after a reply, was meant for Jarvis.
func Addressed(plain string, afterQuestion bool) bool {
	request := politeOpening.ReplaceAllString(plain, "")
	if _, isAnswer := YesOrNo(plain); isAnswer {
		return afterQuestion
	}
	return !social.MatchString(request) && (afterQuestion || requesting.MatchString(request) || elliptical.MatchString(plain))
}
