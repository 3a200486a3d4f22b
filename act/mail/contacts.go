package mail

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-vcard"

	"jarvis/act"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/spoken"
	"jarvis/internal/base/store"
	"jarvis/internal/base/textfile"
)

const mostMegabytes = 20

// contact is an address, with all the words that may name its owner.
type contact struct {
	name, address string
	words         []string
}

var (
	anAddress = regexp.MustCompile(`[\w.+'-]+@[\w-]+(\.[\w-]+)+`)
	spokenAt  = regexp.MustCompile(`(?i) (?:at|at the rate) ([\w-]+(?:\.| dot )\w)`)
	// oldTypes are those of vCard 2.1, which phones still write and the library does not take.
	oldTypes     = regexp.MustCompile(`(?im)^(EMAIL);[^=:]*:`)
	spokenMarks  = strings.NewReplacer(" dot ", ".", " underscore ", "_", " dash ", "-")
	betweenNames = regexp.MustCompile(`(?i),? (?:and|aur) |[,;] *`)
)

// addressIn also reads "priya at example dot com".
func addressIn(text string) string {
	return anAddress.FindString(spokenMarks.Replace(spokenAt.ReplaceAllString(text, "@$1")))
}

func wordsOf(name string) (words []string) {
	for _, t := range spoken.Tokenise(spoken.WithoutPossessives(name)).Tokens {
		if !phrasing.Owners.Has(t.Word) {
			words = append(words, cmp.Or(phrasing.Alike[t.Word], t.Word))
		}
	}
	return words
}

func (p post) recipients(ctx context.Context, caller *act.Caller, said string) (addresses, unknown []string, err error) {
	facts, err := p.kit.Store.Facts(ctx)
	if err != nil && !store.IsFault(err) {
		return nil, nil, err
	}
	for _, name := range betweenNames.Split(strings.TrimSpace(said), -1) {
		if address := addressIn(name); address != "" {
			addresses = append(addresses, address)
			continue
		} else if wordsOf(name) == nil {
			continue
		}
		all, err := p.contacts(facts)
		if err != nil {
			return nil, nil, err
		}
		address, err := pick(caller, called(all, facts, name))
		switch {
		case err != nil:
			return nil, nil, err
		case address == "":
			unknown = append(unknown, name)
		default:
			addresses = append(addresses, address)
		}
	}
	return addresses, unknown, nil
}

// called finds those with all the words of a name, or that sound like it. A fact may say who "my sister" is.
func called(all []contact, facts []store.Fact, name string) []contact {
	words := wordsOf(name)
	hasAll := func(own []string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(own, word) })
	}
	for _, fits := range []func(contact) bool{
		func(c contact) bool { return hasAll(c.words) },
		func(c contact) bool {
			return len(c.words) > 0 && slices.ContainsFunc(facts, func(f store.Fact) bool {
				own := wordsOf(f.Text)
				first := wordsOf(c.name)
				return phrasing.Owners.In(spoken.Tokenise(name).Tokens) && hasAll(own) && len(first) > 0 && own[len(own)-1] == first[0]
			})
		},
		func(c contact) bool {
			const mostUnlike = 0.15
			first, _, _ := strings.Cut(c.name, " ")
			return min(spoken.Unlikeness(name, c.name), spoken.Unlikeness(name, first)) <= mostUnlike
		},
	} {
		if found := slices.DeleteFunc(slices.Clone(all), func(c contact) bool { return !fits(c) }); len(found) > 0 {
			return slices.CompactFunc(found, func(a, b contact) bool { return strings.EqualFold(a.address, b.address) })
		}
	}
	return nil
}

func pick(caller *act.Caller, found []contact) (string, error) {
	const mostOffered = 5
	var choices []act.Choice
	var names []lang.Phrase
	for _, c := range found[:min(len(found), mostOffered)] {
		if len(found) == 1 || act.PickOf(c.address) == caller.Picked() {
			return c.address, nil
		}
		names = append(names, lang.Text(c.name))
		choices = append(choices, act.Choice{Name: lang.Text(c.name), Pick: act.PickOf(c.address)})
	}
	if choices == nil {
		return "", nil
	}
	return "", act.Quoting(act.Which(replies.Ask("which").With("names", lang.Or(names...)), choices))
}

// contacts are those of the remembered facts, and of the vCard file.
func (p post) contacts(facts []store.Fact) (all []contact, err error) {
	for _, f := range facts {
		if address := addressIn(f.Text); address != "" {
			words := wordsOf(strings.Replace(f.Text, address, "", 1))
			all = append(all, contact{name: strings.Join(words[:min(1, len(words))], "") + " " + address, address: address, words: words})
		}
	}
	s := p.kit.Settings()
	path := p.kit.Policy().Place(cmp.Or(s.Mail.Contacts, filepath.Join(s.Notes.Folder, "contacts.vcf")))
	cards, err := readCards(path)
	if err != nil && (s.Mail.Contacts != "" || !errors.Is(err, fs.ErrNotExist)) {
		return nil, replies.Say("unreadable").Text("path", path).Because(err).Err()
	}
	return append(all, cards...), nil
}

func readCards(path string) (all []contact, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	} else if info.Size() > mostMegabytes<<20 {
		return nil, replies.Say("too_large").Int("megabytes", mostMegabytes).Err()
	}
	text, err := textfile.Read(path)
	text = oldTypes.ReplaceAll(text, []byte("$1:"))
	for decoder := vcard.NewDecoder(bytes.NewReader(bytes.TrimSpace(text))); err == nil; {
		var card vcard.Card
		if card, err = decoder.Decode(); err != nil {
			break
		}
		name := card.PreferredValue(vcard.FieldFormattedName)
		if parts := card.Name(); name == "" && parts != nil {
			name = parts.GivenName + " " + parts.FamilyName
		}
		if address := anAddress.FindString(card.PreferredValue(vcard.FieldEmail)); address != "" {
			all = append(all, contact{name: name, address: address, words: wordsOf(name + " " + card.Value(vcard.FieldNickname))})
		}
	}
	if errors.Is(err, io.EOF) {
		return all, nil
	}
	return nil, err
}
