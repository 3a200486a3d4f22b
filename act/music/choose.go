package music

import (
	"cmp"
	"context"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"jarvis/act/internal/index"
	"jarvis/internal/base/spoken"
)

const (
	mostQueued = 200
	// mostUnlike is the share of its sounds in which a name may have been misheard.
	mostUnlike = 0.22
)

// wish is one reading of a request: a name, by an artist if one is said, and of a field if that is said.
type wish struct {
	name, by string
	field    *field
}

var byWhom = regexp.MustCompile(`(?i)^(.+) by (.+)$|^(.+?)(?:['’]s| ka| ki| ke) (.+)$`)

// wishesIn reads a request as it stands, since a title may hold any words, and then without words such as "some" and "songs".
func wishesIn(query string) []wish {
	wishes := []wish{{name: query}, bare(query)}
	if found := byWhom.FindStringSubmatch(query); found != nil {
		w, by := bare(found[1]+found[4]), bare(found[2]+found[3]).name
		if w.by = by; w.name == "" {
			w = wish{name: by, field: new(artist)}
		}
		wishes = append(wishes, w)
	}
	return wishes
}

func bare(words string) (w wish) {
	tokens := spoken.Tokenise(words).Tokens
	isAround := func(t spoken.Token) bool {
		if f, names := phrasing.Fields[t.Word]; names {
			w.field = new(fieldsByName[f])
			return true
		}
		return phrasing.Around.Has(t.Word)
	}
	for len(tokens) > 0 && isAround(tokens[0]) {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && isAround(tokens[len(tokens)-1]) {
		tokens = tokens[:len(tokens)-1]
	}
	if len(tokens) > 0 {
		w.name = words[tokens[0].Start:tokens[len(tokens)-1].End]
	}
	return w
}

var fieldsByName = map[string]field{"playlist": playlist, "artist": artist, "album": album, "genre": genre}

// unlikeness is least for the very name, and a little more for a part of it: "Beethoven", "rock" for "Hard Rock".
func unlikeness(own, names string, f field) float64 {
	const ofAPart = 0.15
	least := 1.0
	for other := range strings.SplitSeq(names, "|") {
		if 3*len(own) > 2*len(other) && 3*len(other) > 2*len(own) {
			least = min(least, spoken.Unlikeness(own, other))
		}
		if strings.Contains(" "+other+" ", " "+own+" ") && (f != title || strings.Contains(own, " ")) {
			least = min(least, ofAPart)
		}
	}
	return least
}

// choice is what is to be played.
type choice struct {
	field      field
	name       string
	files      []index.Entry
	unlikeness float64
}

// best finds the name among some files that is nearest to a wish, and the files that have it.
func (w wish) best(found []index.Entry) choice {
	best, known := choice{unlikeness: mostUnlike}, map[[2]string]float64{}
	name, by := spoken.Joined(tokensOf(w.name)), spoken.Joined(tokensOf(w.by))
	measure := func(said string, e index.Entry, f field) float64 {
		key := [2]string{said, e.Fields[order+1+f]}
		if _, isKnown := known[key]; !isKnown {
			known[key] = unlikeness(key[0], key[1], f)
		}
		return known[key]
	}
	for f := playlist; f < order && best.unlikeness > 0; f++ {
		c := choice{field: f, unlikeness: best.unlikeness}
		for _, e := range found {
			if (w.field != nil && *w.field != f) || e.Fields[f] == "" || (w.by != "" && measure(by, e, artist) >= mostUnlike) {
				continue
			}
			switch u := measure(name, e, f); {
			case u < c.unlikeness:
				c.name, c.files, c.unlikeness = e.Fields[f], []index.Entry{e}, u
			case u == c.unlikeness && c.files != nil:
				c.files = append(c.files, e)
			}
		}
		if c.files != nil {
			best = c
		}
	}
	return best
}

// fewCompared bounds the files that are compared with a request by sound, which is slow.
const fewCompared = 12

// choose tries the cheap searches for every reading before the costly ones.
func (l *library) choose(ctx context.Context, query string) (choice, error) {
	wishes := wishesIn(query)
	for stage, search := range []func(w wish) ([]index.Entry, error){
		func(w wish) ([]index.Entry, error) {
			return l.index.Some(ctx, index.All(append(wordKeys(w.by), wholeKey(w.name))...), mostQueued)
		},
		func(w wish) ([]index.Entry, error) {
			return l.index.Some(ctx, index.All(wordKeys(w.name)...), mostQueued)
		},
		func(w wish) ([]index.Entry, error) { return l.widened(ctx, w) },
	} {
		best := choice{unlikeness: 1}
		for _, w := range slices.Compact(slices.Clone(wishes[stage/2:])) {
			if tokensOf(w.name) == nil {
				continue
			}
			found, err := search(w)
			if err != nil {
				return best, err
			}
			if c := w.best(found); c.files != nil && c.unlikeness < best.unlikeness {
				best = c
			}
		}
		if best.files != nil {
			return best.ordered(), nil
		}
	}
	if wishes[1].name != "" {
		return choice{}, nil
	}
	found, err := l.index.Some(ctx, index.All(aTrack), 10*mostQueued)
	return choice{field: order, files: found}.ordered(), err
}

func (c choice) ordered() choice {
	switch c.field {
	case playlist, title:
		c.files = c.files[:1]
	case album:
		slices.SortStableFunc(c.files, func(a, b index.Entry) int { return cmp.Compare(a.Fields[order], b.Fields[order]) })
	default:
		rand.Shuffle(len(c.files), func(i, j int) { c.files[i], c.files[j] = c.files[j], c.files[i] })
	}
	c.files = c.files[:min(len(c.files), mostQueued)]
	return c
}

// widened finds the name that shares most words with a wish, and then all the files that have it.
func (l *library) widened(ctx context.Context, w wish) ([]index.Entry, error) {
	near, err := l.index.Best(ctx, index.Any(wordKeys(w.name)...), fewCompared)
	if c := w.best(near); c.files != nil {
		return l.index.Some(ctx, index.All(wholeKey(namesIn(c.name)[0])), mostQueued)
	}
	return nil, err
}
