package speak

import (
	"regexp"
	"strings"
	"time"
)

var (
	currencies = map[string]string{"$": "dollar", "€": "euro", "£": "pound", "₹": "rupee"}
	units      = map[string]string{
		"KB": "kilobyte", "kB": "kilobyte", "MB": "megabyte", "GB": "gigabyte", "TB": "terabyte", "ms": "millisecond",
		"km": "kilometre", "cm": "centimetre", "mm": "millimetre", "kg": "kilogram", "°": "degree",
	}
	marks = strings.NewReplacer(
		"°C", "° Celsius", "°F", "° Fahrenheit", "km/h", "km an hour",
		"%", " percent", " & ", " and ", " = ", " equals ", "×", " times ", "÷", " divided by ",
	)
	// inName words the marks inside an address or the name of a file.
	inName = strings.NewReplacer(".", " dot ", "@", " at ", "_", " ", "-", " ")
)

// reading is how one kind of thing is read out. Say is given a match and its groups.
type reading struct {
	pattern *regexp.Regexp
	say     func(m []string) string
}

func read(pattern string, say func(m []string) string) reading {
	return reading{pattern: regexp.MustCompile(pattern), say: say}
}

func (r reading) apply(text string) string {
	return r.pattern.ReplaceAllStringFunc(text, func(match string) string { return r.say(r.pattern.FindStringSubmatch(match)) })
}

var addresses = read(`(?:https?://(?:www\.)?|\bwww\.)([\w.-]*\w)(?::\d+)?(/\S*[\w/])?/?`, sayAddress)

// readings are tried in order.
var readings = []reading{
	read(`(^|[\s"“(])(?:~|\b[A-Za-z]:|\.{0,2})((?:[/\\][^\s/\\]*[\p{L}\d])+)[/\\]?`, sayPath),
	read(`(?:[\w.-]+@)?[\w-]{2,}(?:\.[a-z][a-z0-9]{1,4})+\b`, func(m []string) string { return inName.Replace(m[0]) }),
	read(`\b(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)[\d:.+Z-]*[\dZ])?`, sayDate),
	read(`\b0?(\d{1,2}):([0-5]\d)(?::\d\d)?(?: ?([AaPp])\.?[Mm]\b)?`, sayTime),
	read(`([$€£₹]) ?(\d(?:,?\d)*)(?:\.(\d+))?( (?:thousand|lakh|million|crore|billion|trillion))?`, sayMoney),
	read(`\b(\d(?:[\d,.]*\d)?) ?(°|(?:[KkMGT]B|ms|km|cm|mm|kg)\b)`, func(m []string) string { return counted(m[1], units[m[2]]) }),
	read(`\b\d{1,2}(?:,\d\d)+,\d{3}\b`, func(m []string) string { return strings.ReplaceAll(m[0], ",", "") }), // 1,00,000
	read(`(\d)–(\d)`, func(m []string) string { return m[1] + " to " + m[2] }),
}

// Readable writes times, sums, units, paths and addresses as a person would read them out.
func Readable(text string) string {
	text = addresses.apply(text) // first, since an address has marks of its own
	text = marks.Replace(text)
	for _, r := range readings {
		text = r.apply(text)
	}
	return strings.Join(strings.Fields(text), " ")
}

func sayAddress(m []string) string {
	page := strings.Trim(m[2], "/")
	switch {
	case page == "":
		return inName.Replace(m[1])
	case len(page) > 20 || strings.ContainsAny(page, "/?#=%"): // nobody reads such a tail aloud
		return "a page on " + inName.Replace(m[1])
	}
	return inName.Replace(m[1] + " slash " + page)
}

func sayPath(m []string) string {
	parts := strings.FieldsFunc(m[2], func(r rune) bool { return r == '/' || r == '\\' })
	name := m[1] + inName.Replace(parts[len(parts)-1])
	if len(parts) > 1 {
		return name + " in " + inName.Replace(parts[len(parts)-2])
	}
	return name
}

func sayDate(m []string) string {
	day, err := time.Parse(time.DateOnly, m[1])
	if err != nil {
		return m[0]
	}
	return strings.TrimSuffix(day.Format("January 2, 2006")+" at "+m[2], " at ")
}

func counted(number, unit string) string {
	if number != "1" {
		unit += "s"
	}
	return number + " " + unit
}

func sayTime(m []string) string {
	hour, minutes, half := m[1], m[2], ""
	if m[3] != "" {
		half = " " + strings.ToUpper(m[3]) + "M"
	}
	switch {
	case minutes == "00" && half == "":
		return hour + " o'clock"
	case minutes == "00":
		return hour + half
	case minutes[0] == '0':
		return hour + " oh " + minutes[1:] + half
	}
	return hour + " " + minutes + half
}

func sayMoney(m []string) string {
	unit, whole, part, scale := currencies[m[1]], m[2], m[3], m[4]
	if len(part) == 2 && scale == "" {
		return strings.TrimSpace(counted(whole, unit) + " " + strings.TrimLeft(part, "0"))
	}
	return counted(strings.TrimSuffix(whole+"."+part, ".")+scale, unit)
}
