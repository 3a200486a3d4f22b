package llm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

// patience is how long a server may give nothing.
type patience struct {
	tell          time.Duration // before the user hears of it
	first, midway time.Duration // before it is given up; a processor takes its time over a long prompt
}

func (e Endpoint) patience() patience {
	switch {
	case e.managed != nil:
		return patience{tell: time.Minute, first: 5 * time.Minute, midway: time.Minute}
	case OnThisMachine(e.URL):
		return patience{tell: 20 * time.Second, first: 3 * time.Minute, midway: 25 * time.Second}
	}
	return patience{tell: 20 * time.Second, first: time.Minute, midway: 25 * time.Second}
}

const (
	longestReply   = 15 * time.Minute
	longestRefusal = 1 << 16
	// bytesAToken is more than any tokenizer gets into one. It turns the limit on tokens into one that can be kept on this side.
	bytesAToken = 12
)

// refusedFields has the fields of a request that a server has turned down, as reasoning models do.
var refusedFields sync.Map

func (e Endpoint) field(name string) string { return e.URL + " " + e.Model + " " + name }

// Chat returns the model's reply. Ending ctx closes the stream, which stops the generation.
func (e Endpoint) Chat(ctx context.Context, r Request) (Reply, error) {
	if e.managed != nil {
		defer e.managed.hold()()
	}
	for {
		reply, err := e.stream(ctx, r)
		refusal, isOfAField := errors.AsType[fieldRefusal](err)
		if !isOfAField {
			return reply, err
		}
		if _, before := refusedFields.LoadOrStore(e.field(refusal.field), true); before {
			return reply, refusal.error
		}
	}
}

func (e Endpoint) stream(ctx context.Context, r Request) (Reply, error) {
	options, err := e.options()
	if err != nil {
		return Reply{}, err
	}
	ctx, stop := context.WithTimeoutCause(ctx, longestReply, ErrEndless)
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	limits := e.patience()
	watchdog := time.AfterFunc(limits.first, func() { cancel(ErrSilent) })
	defer watchdog.Stop()
	moved := tellIfSlow(limits.tell, r.Slow)
	defer moved()

	body := &closing{}
	service := openai.NewChatCompletionService(append(options, option.WithMiddleware(body.watch))...)
	stream := service.NewStreaming(ctx, e.params(r))
	defer stream.Close()
	reply := assembly{most: cmp.Or(r.MaxTokens, thinkingTokens) * bytesAToken}
	for stream.Next() {
		size := reply.size
		err := reply.add(stream.Current().RawJSON())
		if reply.size > size { // an empty piece is no sign of life
			moved()
			watchdog.Reset(limits.midway)
		}
		if err == nil && r.Text != nil {
			err = r.Text(reply.Text)
		}
		if err != nil || reply.overran() {
			reply.Ending = CutShort
			return reply.Reply, err
		}
	}
	err = cmp.Or(context.Cause(ctx), e.explain(body.fault(stream.Err())))
	if !reply.finished && (err != nil || !body.closed) {
		reply.Ending = BrokenOff
	}
	return reply.Reply, err
}

// tellIfSlow calls slow after a while, unless moved has been called by then. Once moved has returned, slow is over.
func tellIfSlow(after time.Duration, slow func()) (moved func()) {
	var once sync.Once
	timer := time.AfterFunc(after, func() {
		if slow != nil {
			once.Do(slow)
		}
	})
	return func() {
		timer.Stop()
		once.Do(func() {})
	}
}

// closing notices what the library keeps to itself: the mark that ends a whole stream, and the words of a refusal.
type closing struct {
	io.ReadCloser
	status int
	tail   []byte // all of a refusal
	closed bool
}

func (c *closing) fault(err error) error {
	if err != nil && c.status >= http.StatusBadRequest {
		return refusal{status: c.status, body: c.tail}
	}
	return err
}

var endMark = []byte("data: [DONE]")

func (c *closing) watch(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	response, err := next(request)
	*c = closing{}
	if err == nil {
		c.status, c.ReadCloser, response.Body = response.StatusCode, response.Body, c
	}
	return response, err
}

func (c *closing) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	kept := 2 * len(endMark)
	if c.status >= http.StatusBadRequest {
		kept = longestRefusal
	}
	c.tail = append(c.tail[max(0, len(c.tail)-kept):], p[:n]...)
	c.closed = c.closed || bytes.HasSuffix(bytes.TrimSpace(c.tail), endMark)
	return n, err
}
