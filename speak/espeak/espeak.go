// Package espeak turns text into phonemes. espeak-ng runs as a child process, since it is under the GPL.
package espeak

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarvis/internal/base/child"
)

var (
	// clause is text up to a mark of punctuation that is not inside a number, a time or an address.
	clause = regexp.MustCompile(`(.*?)(?:([,;:.!?])[.!?"')”’]*(?:\s+|$)|$)`)
	// switched marks a word that espeak read in another language: "(en)".
	switched = regexp.MustCompile(`\([a-z-]+\)`)
)

// Phonemes returns text in IPA with its punctuation, which espeak drops and a voice needs for its pauses and tune.
// Command is the program with its first arguments.
func Phonemes(ctx context.Context, command []string, language, text string) (string, error) {
	var clauses []string
	for _, match := range clause.FindAllStringSubmatch(text, -1) {
		if strings.TrimSpace(match[1]) == "" {
			continue
		}
		out, err := run(ctx, command, match[1], "-q", "--ipa", "-v", language)
		if err != nil {
			return "", err
		}
		clauses = append(clauses, strings.Join(strings.Fields(switched.ReplaceAllString(string(out), "")), " ")+match[2])
	}
	return strings.Join(clauses, " "), nil
}

func run(ctx context.Context, command []string, text string, args ...string) ([]byte, error) {
	cmd := exec.Command(command[0], slices.Concat(command[1:], args, []string{"-b", "1", "--stdin"})...)
	if filepath.IsAbs(command[0]) {
		cmd.Dir = filepath.Dir(command[0]) // where its data is
	}
	cmd.Stdin = strings.NewReader(text + "\n")
	out, err := child.Output(ctx, cmd)
	if errors.Is(err, exec.ErrNotFound) {
		return nil, replies.Say("missing").Err()
	}
	if err != nil {
		return nil, fmt.Errorf("espeak-ng: %w", err)
	}
	return out, nil
}
