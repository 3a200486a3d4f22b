// Package places knows countries and large cities by name, with their time zones, offline.
package places

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Windows has none
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/unicode/norm"
)

var (
	//go:embed regions.tsv
	regions string
	//go:embed cities.tsv
	cities string
	//go:embed names.toml
	names []byte
)

// Place is a city, a country, a state or a named zone.
type Place struct {
	Name   string // of a region with several zones, it names the city that stands for it too
	zone   string
	within []string // the regions of a city
	wide   bool     // it has several zones
}

// Zone gives its clocks.
func (p Place) Zone() (*time.Location, error) { return time.LoadLocation(p.zone) }

// key is a name without case, accents or punctuation.
func key(name string) string {
	bare := strings.Map(func(r rune) rune {
		if unicode.IsMark(r) || r == '\'' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(name))
	return strings.Join(strings.FieldsFunc(bare, func(r rune) bool { return !unicode.IsLetter(r) }), " ")
}

func rowsOf(table string) (rows [][]string) {
	for line := range strings.Lines(table) {
		if line[0] != '#' {
			rows = append(rows, append(strings.Split(strings.TrimSpace(line), "\t"), ""))
		}
	}
	return rows
}

var known = sync.OnceValue(func() map[string]Place {
	all := map[string]Place{}
	for _, row := range rowsOf(cities) {
		within := strings.Split(row[1], ", ")
		for name := range strings.SplitSeq(row[2], ", ") {
			all[key(name)] = Place{Name: name, zone: row[0], within: within}
		}
	}
	for _, row := range rowsOf(regions) {
		all[key(row[1])] = Place{Name: strings.TrimPrefix(row[2]+", "+row[1], ", "), zone: row[0], wide: row[2] != ""}
	}
	var file struct{ Aliases, Zones map[string]string }
	if err := toml.Unmarshal(names, &file); err != nil {
		panic(err) // it is built in, and tested
	}
	for name, aliases := range file.Aliases {
		for alias := range strings.SplitSeq(aliases, "|") {
			all[key(alias)] = all[key(name)]
		}
	}
	for zone, aliases := range file.Zones {
		for alias := range strings.SplitSeq(aliases, "|") {
			all[key(alias)] = Place{Name: alias, zone: zone}
		}
	}
	return all
})

// Find takes "Tokyo", "Texas" or "Portland, Maine". A town that it does not know is placed by its region, if that has one zone.
func Find(name string) (Place, bool) {
	if place, isKnown := known()[key(name)]; isKnown {
		return place, true
	}
	words := strings.Fields(key(name))
	for cut := 1; cut < len(words); cut++ {
		region, isKnown := known()[strings.Join(words[cut:], " ")]
		if !isKnown || region.within != nil {
			continue
		}
		town, isKnown := known()[strings.Join(words[:cut], " ")]
		if slices.ContainsFunc(town.within, func(name string) bool { return strings.HasSuffix(region.Name, name) }) {
			return town, true
		}
		return region, !region.wide && (isKnown || strings.Contains(name, ","))
	}
	return Place{}, false
}
