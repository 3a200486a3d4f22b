package writing

import "strings"

type addressWords struct {
	Domains, Doubtful, Files set
	NoMailbox                set `toml:"no_mailbox"`
	Signs                    map[string]string
}

// withAddresses writes e-mail addresses, links and the names of files.
func withAddresses(words []Word) (out []Word) {
	for i := 0; i < len(words); i++ {
		name, n := chained(words[i:])
		isHost, isFile := kindOf(name, words[i+n:], words[i+n-1])
		if next := keyAt(words[i:], n); next != "" && strings.Trim(next, "0123456789") == "" && n > 1 {
			if _, m := mailHost(words[i+n:]); m > 0 { // "smith 42 at …"
				name, n = name+words[i+n].Bare(), n+1
			}
		}
		if host, m := mailHost(words[i+n-1:]); m > 0 && !wording.Addresses.NoMailbox.has(keyOf(name)) && words[i].Key != exact {
			name, n, isHost = name+"@"+host, n+m, true
		}
		switch {
		case isHost && n > 1:
			name = strings.ToLower(name)
		case isFile && n > 1:
			dot := strings.LastIndex(name, ".")
			name = name[:dot] + strings.ToLower(name[dot:])
		default:
			out = append(out, words[i])
			continue
		}
		i += n - 1
		out = append(out, Word{Text: name + words[i].Closing(), Key: keyOf(name)})
	}
	return out
}

// chained joins words that have "dot" or another sign between them, and says how many that takes.
func chained(words []Word) (name string, n int) {
	name, n = words[0].Bare(), 1
	if len(words) > 3 && Keys(words[:3]) == "w w w" {
		name, n = "www", 3
	}
	for n+1 < len(words) && isOneRun(words[n-1:n+2]) && wording.Addresses.Signs[words[n].Key] != "" && words[0].Key != exact {
		name, n = name+wording.Addresses.Signs[words[n].Key]+words[n+1].Bare(), n+2
	}
	if first := strings.IndexAny(name, "._-/"); first > 0 && wording.Determiners.has(keyOf(name[:first])) { // "the dot com boom"
		return words[0].Bare(), 1
	}
	return name, n
}

func kindOf(name string, rest []Word, last Word) (isHost, isFile bool) {
	host, _, _ := strings.Cut(strings.ToLower(name), "/")
	parts := strings.Split(host, ".")
	end := parts[len(parts)-1]
	isSure := !wording.Addresses.Doubtful.has(end) || len(parts) > 2 || len(rest) == 0 || last.Closing() != ""
	_, kind, _ := strings.Cut(strings.ToLower(name[max(0, strings.LastIndex(name, ".")):]), ".")
	return len(parts) > 1 && isSure && wording.Addresses.Domains.has(end), isSure && wording.Addresses.Files.has(kind)
}

// mailHost reads "at" and a host, after the last word of a mailbox.
func mailHost(words []Word) (host string, n int) {
	if len(words) < 3 || words[1].Key != "at" || !isOneRun(words[:3]) {
		return "", 0
	}
	host, n = chained(words[2:])
	isHost, _ := kindOf(host, nil, Word{})
	if !isHost || strings.Contains(host, "/") || strings.HasPrefix(strings.ToLower(host), "www.") {
		return "", 0
	}
	return host, n + 1
}
