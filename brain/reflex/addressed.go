package reflex

import "regexp"

var (
	politeOpening = regexp.MustCompile(`^((and|also|now|then|so|okay|ok|please|aur|ab|(can|could|would|will) you|do you know|i (want|need) you to) )+`)
	// social words show that people are talking to each other.
	social = regexp.MustCompile(`\b(we|weve|us|our|lets|you|youre|your|honey|darling|mom|mum|dad|guys|dude|hum|humein|tum|tumne|tumhe|tumhara|tu|beta|mummy|papa)\b`)
	// asking is how a request to an assistant begins, or in Hinglish ends.
	asking = regexp.MustCompile(`^(what|whats|how|hows|why|when|whens|where|wheres|who|whos|which|is (it|that|there)|tell me|explain|show|give me|find|search|look up|` +
		`translate|define|spell|summari[sz]e|convert|read|write|open|close|play|set|make it|remind|remember|list|kya|kaun|kab|kitna|kitne|kyun|kaise)\b|` +
		`\b(batao|dikhao|sunao|samjhao|kya hai)$`)
	elliptical = regexp.MustCompile(`^(and|aur) (\S+ ){0,2}\S+$`) // "and tomorrow?"
)

// Addressed judges whether a plain sentence, overheard after a reply, was meant for Jarvis.
func Addressed(plain string, afterQuestion bool) bool {
	request := politeOpening.ReplaceAllString(plain, "")
	if _, isAnswer := YesOrNo(plain); isAnswer {
		return afterQuestion
	}
	return !social.MatchString(request) && (afterQuestion || asking.MatchString(request) || elliptical.MatchString(plain))
}
