package llm

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"jarvis/internal/base/lang"
)

// Failures that a caller can do something about.
var (
	ErrTooLong   = replies.Say("too_long").Err()
	ErrNoTools   = replies.Say("no_tools").Err()
	ErrRepeating = replies.Say("repeating").Err()
	ErrSilent    = replies.Say("silent").Err()
	ErrEndless   = replies.Say("endless").Err()
	ErrDied      = replies.Say("stopped").Err()
)

var (
	// errorMessage is found wherever it is, since Gemini wraps its error in an array.
	errorMessage = regexp.MustCompile(`"(?:message|error)"\s*:\s*"((?:[^"\\]|\\.)*)"`)
	unsupported  = regexp.MustCompile(`(?i)^unsupported (?:parameter|value): .?(max_tokens|temperature)\b`)
	tooLong      = regexp.MustCompile(`(?i)exceed_context_size|context.length|maximum number of tokens`)
)

func (e Endpoint) explain(err error) error {
	if err == nil {
		return nil
	}
	if r, refused := errors.AsType[refusal](err); refused {
		return e.explainRefusal(r.status, r.body)
	}
	if e.managed != nil {
		return cmp.Or(e.managed.died(), err)
	}
	return replies.Say("not_answering").Text("url", e.URL).Because(err).Err()
}

// refusal is an answer that is no stream. The library's own error cannot hold each kind of server's body.
type refusal struct {
	status int
	body   []byte
}

func (r refusal) Error() string { return http.StatusText(r.status) }

func (e Endpoint) explainRefusal(status int, body []byte) error {
	var message string
	if found := errorMessage.FindSubmatch(body); found != nil {
		message = string(found[1])
	}
	if e.Key != "" {
		message = strings.ReplaceAll(message, e.Key, "…")
	}
	refused := replies.Say("refused").Int("status", status).Text("message", fmt.Sprintf("%.300s", message)).Err()
	field := unsupported.FindStringSubmatch(message)
	switch {
	case status == http.StatusBadRequest && field != nil:
		return fieldRefusal{error: refused, field: field[1]}
	case tooLong.Match(body):
		return ErrTooLong
	case strings.Contains(message, "does not support tools"):
		return ErrNoTools
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return replies.Say("key_refused").Int("status", status).OrRun("jarvis models key").Err()
	case status == http.StatusTooManyRequests:
		return replies.Say("limit_reached").Err()
	}
	return refused
}

// fieldRefusal is a server's refusal of a field that a request can do without.
type fieldRefusal struct {
	error
	field string
}

var causes = []struct {
	sign *regexp.Regexp
	says *lang.Message
}{
	{sign: regexp.MustCompile(`(?i)out of memory|failed to allocate|bad_alloc|signal: killed`), says: replies.Say("died.memory")},
	{sign: regexp.MustCompile(`(?i)illegal instruction|0xc000001d`), says: replies.Say("died.processor")},
	{sign: regexp.MustCompile(`(?i)0xc0000135`), says: replies.Say("died.library")},
	{sign: regexp.MustCompile(`(?i)failed to load model|error loading model`), says: replies.Say("died.file")},
}

// died explains the end of the process, or returns nil if it still runs a moment from now.
func (in *instance) died() error {
	select {
	case <-in.process.Done():
	case <-time.After(200 * time.Millisecond):
		return nil
	}
	exit := fmt.Sprint(in.process.Err())
	evidence := in.log.LastLines(30) + "\n" + exit
	for _, cause := range causes {
		if cause.sign.MatchString(evidence) {
			return cause.says.Because(ErrDied).Err()
		}
	}
	return replies.Say("died.unknown").Text("exit", exit).Text("log", in.log.LastLines(1)).Because(ErrDied).Err()
}
