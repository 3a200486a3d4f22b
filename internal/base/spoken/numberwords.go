package spoken

import (
	"maps"
	"slices"

	"jarvis/internal/base/lang"
)

// numbersFile is a language's numbers.toml. The English one explains each key.
type numbersFile struct {
	Point       []string
	AfterScale  []string `toml:"after_scale"`
	BeforeScale []string `toml:"before_scale"`
	NotNumbers  []string `toml:"not_numbers"`
	Values      map[float64][]string
	Tens        map[float64][]string
	Scales      map[float64][]string
	Shifts      map[float64][]string
	AsWritten   map[float64][]string `toml:"as_written"`
}

// valuesAndTens gives each word that is a number by itself.
func (f numbersFile) valuesAndTens() map[float64][]string {
	all := map[float64][]string{}
	maps.Copy(all, f.Values)
	for n, words := range f.Tens {
		all[n] = slices.Concat(all[n], words)
	}
	return all
}

var numberFiles = lang.Read[numbersFile]("numbers")

var (
	numbers        = quantitiesIn(numberFiles, numbersFile.valuesAndTens)
	tens           = quantitiesIn(numberFiles, func(f numbersFile) map[float64][]string { return f.Tens })
	shifts         = quantitiesIn(numberFiles, func(f numbersFile) map[float64][]string { return f.Shifts })
	scales         = meaningsIn(numberFiles, asWord, func(f numbersFile) map[float64][]string { return f.Scales })
	writtenNumbers = meaningsIn(numberFiles, asWord, func(f numbersFile) map[float64][]string { return f.AsWritten })
	notNumbers     = wordsIn(numberFiles, func(f numbersFile) []string { return f.NotNumbers })
	pointWords     = wordsIn(numberFiles, func(f numbersFile) []string { return f.Point })
	afterScale     = wordsIn(numberFiles, func(f numbersFile) []string { return f.AfterScale })
	beforeScale    = wordsIn(numberFiles, func(f numbersFile) []string { return f.BeforeScale })
)
