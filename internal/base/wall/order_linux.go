package wall

import (
	"cmp"
	"os"
	"regexp"
)

var monthFirstRegion = regexp.MustCompile(`_(US|PH|PR|CA|CN|JP|KR|TW|HU)\b`)

// MonthFirst reports whether the user's region writes a date's month before its day.
func MonthFirst() bool {
	return monthFirstRegion.MatchString(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_TIME"), os.Getenv("LANG")))
}
