package lang

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"testing"
)

func TestTheSystemsErrorsAreSaidPlainly(t *testing.T) {
	t.Parallel()
	request := func(cause error) error {
		return &url.Error{Op: "Get", URL: "https://example.org/private-1234.ics", Err: cause}
	}
	for want, err := range map[string]error{
		"example.org was not found; check the connection":         request(&net.OpError{Op: "dial", Err: &net.DNSError{}}),
		"the feed: nothing answers at example.org":                fmt.Errorf("the feed: %w", request(&net.OpError{Op: "dial", Err: io.EOF})),
		"example.org took too long; try again":                    request(context.DeadlineExceeded),
		"the connection to example.org was cut off; try again":    request(io.EOF),
		"there is no a.txt":                                       &fs.PathError{Op: "open", Path: "a.txt", Err: fs.ErrNotExist},
		"the system allows no access to b; check its permissions": &fs.PathError{Op: "mkdir", Path: "b", Err: fs.ErrPermission},
		"as it is": errors.New("as it is"),
	} {
		if got := Explain(err).In(English); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestARemedyIsFoundInACauseAndIsNoPartOfTheWords(t *testing.T) {
	t.Parallel()
	cause := replies.Say("system.no_file").Text("path", "x").OrRun("jarvis repair").Err()
	err := fmt.Errorf("loading: %w", replies.Say("more").Because(cause).Err())
	if Remedy(err) != "jarvis repair" || cause.Error() != "there is no x" || Remedy(io.EOF) != "" {
		t.Errorf("got %q and %q", Remedy(err), cause)
	}
}
