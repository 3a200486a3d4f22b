package convert

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"jarvis/internal/ability/slot"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
)

// The keys are explained in words.en.toml.
var phrasing = lang.MergeFrom[struct {
	Asking, Around   slot.Words
	Parts, Densities map[string]float64
	Units            map[string]unit
	Names            map[string]string // further ones, each with its unit
}](texts, "words")

type unit struct {
	Kind, Many, Also, Code string
	Size, Zero             float64

	name string
}

const money, mass, volume = "money", "mass", "volume"

func (u unit) called(amount float64) string {
	if amount == 1 {
		return u.name
	}
	return cmp.Or(u.Many, u.name+"s")
}

func plain(name string) string {
	return cmp.Or(strings.ReplaceAll(spoken.Joined(spoken.Tokenise(name).Tokens), "°", ""), name)
}

// byName has the units that each name may stand for: a pound is a weight, and money.
var byName = sync.OnceValue(func() map[string][]unit {
	all := map[string][]unit{}
	for _, name := range slices.Sorted(maps.Keys(phrasing.Units)) {
		u := phrasing.Units[name]
		u.name = name
		names := append(strings.Split(u.Also, "|"), name, u.Many, u.Code)
		for other, meant := range phrasing.Names {
			if meant == name {
				names = append(names, other)
			}
		}
		for _, said := range names {
			if said = plain(said); len(said) > 1 {
				all[said+"s"] = append(all[said+"s"], u)
			}
			all[said] = append(all[said], u)
		}
	}
	delete(all, "")
	all["ounce"] = append(all["ounce"], all["fluid ounce"]...)
	all["ounces"], all["oz"] = all["ounce"], all["ounce"]
	return all
})

// pair chooses among the meanings of two names those that are of one kind, or else a weight and a volume.
func pair(from, to []unit) (a, b unit, isAlike bool) {
	for _, a := range from {
		if i := slices.IndexFunc(to, func(b unit) bool { return a.Kind == b.Kind }); i >= 0 {
			return a, to[i], true
		}
	}
	isMeasure := func(u unit) bool { return u.Kind != money }
	return from[max(0, slices.IndexFunc(from, isMeasure))], to[max(0, slices.IndexFunc(to, isMeasure))], false
}

// needDensity reports whether one is a weight and the other a volume.
func needDensity(a, b unit) bool {
	return (a.Kind == mass && b.Kind == volume) || (a.Kind == volume && b.Kind == mass)
}
