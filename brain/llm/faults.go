package llm

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/openai/openai-go/v3"

	"jarvis/internal/base/lang"
)

// Failures that a caller can do something about.
var (
	ErrTooLong   = replies.Say("too_long").Err()
	ErrNoTools   = replies.Say("no_tools").Err()
	ErrRepeating = replies.Say("repeating").Err()
	ErrDied      = replies.Say("stopped").Err()
)

var (
	// errorMessage is found wherever it is, since Gemini wraps its error in an array.
	errorMessage = regexp.MustCompile(`"(?:message|error)"\s*:\s*"((?:[^"\\]|\\.)*)"`)
	tooLong      = regexp.MustCompile(`(?i)exceed_context_size|context.length|maximum number of tokens`)
)

func (e Endpoint) explain(err error) error {
	if err == nil {
		return nil
	}
	if refusal, refused := errors.AsType[*openai.Error](err); refused {
		return e.explainRefusal(refusal)
	}
	if e.managed != nil {
		return cmp.Or(e.managed.died(), err)
	}
	return replies.Say("not_answering").Text("url", e.URL).Because(err).Err()
}

func (e Endpoint) explainRefusal(refusal *openai.Error) error {
	body, _ := io.ReadAll(io.LimitReader(refusal.Response.Body, 1<<16)) // the status says enough without it
	var message string
	if found := errorMessage.FindSubmatch(body); found != nil {
		message = string(found[1])
	}
	if e.Key != "" {
		message = strings.ReplaceAll(message, e.Key, "…")
	}
	status := refusal.StatusCode
	switch {
	case tooLong.Match(body):
		return ErrTooLong
	case strings.Contains(message, "does not support tools"):
		return ErrNoTools
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return replies.Say("key_refused").Int("status", status).Err()
	case status == http.StatusTooManyRequests:
		return replies.Say("limit_reached").Err()
	}
	return replies.Say("refused").Int("status", status).Text("message", fmt.Sprintf("%.300s", message)).Err()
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
