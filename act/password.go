package act

import (
	"regexp"
	"slices"
)

var (
	// statedPassword finds a password given away in prose. An assignment in code, as in `password = input()`, is not one.
	statedPassword = regexp.MustCompile(`(?i)\b(?:pass(?:word|code|phrase)|pin(?: code| number)?)\b(?: (?:for|of|to|on) [\w .@-]{1,40}?)?` +
		`(?: is |: ?)["']?(\S+)|\b(?:mera|meri|mere)\b.{0,30}\b(?:password|pin) (\S+) hai`)
	notAPassword = regexp.MustCompile(`(?i)^(a|an|the|not|too|in|on|required|wrong|incorrect|` +
		`correct|empty|invalid|valid|weak|strong|str|string|none|null)\W*$|^\W*$`)
)

// CheckNoPassword refuses text that states a password.
func CheckNoPassword(text string) error {
	for _, match := range statedPassword.FindAllStringSubmatch(text, -1) {
		if !notAPassword.MatchString(match[1] + match[2]) {
			return DenySecret(replies.Say("password"))
		}
	}
	return nil
}

var unlikeAWord = regexp.MustCompile(`\d|\pL[^\pL\pM'’-]+\pL`)

// StatesPassword is stricter than CheckNoPassword: "my pin is blocked" may be one, while "my pin is 4417" surely is.
func StatesPassword(text string) bool {
	return slices.ContainsFunc(statedPassword.FindAllStringSubmatch(text, -1), func(match []string) bool {
		return unlikeAWord.MatchString(match[1] + match[2])
	})
}
