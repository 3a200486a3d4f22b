package fetch

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
)

// Verify checks a file against a SHA-256, or against the git SHA-1 by which a hub names its small files.
func Verify(path, want string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()

	var sum hash.Hash
	switch len(want) {
	case 2 * sha256.Size:
		sum = sha256.New()
	case 2 * sha1.Size:
		sum = sha1.New()
		fmt.Fprintf(sum, "blob %d\x00", sizeOf(path))
	default:
		return replies.Say("no_hash").Err()
	}
	if _, err := io.Copy(sum, file); err != nil {
		return err
	}
	if got := hex.EncodeToString(sum.Sum(nil)); got != want {
		return replies.Say("wrong_hash").Text("found", got).Text("wanted", want).Err()
	}
	return nil
}
