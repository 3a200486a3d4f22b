package llm

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// post calls one of llama-server's own routes.
func post[In, Out any](ctx context.Context, e Endpoint, route string, in In, out *Out) error {
	body, err := json.Marshal(in)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(e.URL, "/v1")+route, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+e.Key)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", route, response.Status)
	}
	return json.NewDecoder(response.Body).Decode(out)
}

// Count returns the tokens in a request: by the model's own tokenizer on the managed server, else by a generous estimate.
func (e Endpoint) Count(ctx context.Context, r Request) int {
	const perMessage = 5
	var text strings.Builder
	for _, m := range r.Messages {
		text.WriteString(m.Content)
		for _, call := range m.Calls {
			text.WriteString(call.Name + call.Arguments)
		}
	}
	for _, f := range r.Functions {
		text.WriteString(f.Name + f.Description + string(f.Parameters))
	}
	var counted struct{ Tokens []int }
	if e.managed != nil && post(ctx, e, "/tokenize", map[string]string{"content": text.String()}, &counted) == nil {
		return len(counted.Tokens) + perMessage*len(r.Messages)
	}
	return text.Len()*2/7 + perMessage*len(r.Messages)
}

// prefixFile names the saved state of a model that has read a prefix. The CPU and the GPU lay it out differently.
func (l Launch) prefixFile(prefix []Message) string {
	var stamp string
	if info, err := os.Stat(l.Model); err == nil {
		stamp = fmt.Sprint(info.Size(), info.ModTime().Unix())
	}
	return fmt.Sprintf("%.12x.prefix", sha256.Sum256(fmt.Append(nil, l.Model, stamp, l.GPUServer == "", prefix)))
}

// HasPrefix reports whether a prefix has been read and saved before.
func (l Launch) HasPrefix(prefix []Message) bool {
	_, err := os.Stat(filepath.Join(l.PrefixDir, l.prefixFile(prefix)))
	return err == nil
}

// Prime gets the stable prefix into the managed server's cache: from disk if it was saved, else by reading it, after which
// it is saved. The work goes on if ctx ends first. A failure only makes the next request slower.
func (e Endpoint) Prime(ctx context.Context, prefix []Message) {
	in := e.managed
	if in == nil || in.launch.Projector != "" { // llama-server saves nothing while it has a projector
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer in.hold()()
		in.priming.Lock()
		defer in.priming.Unlock()
		if name := in.launch.prefixFile(prefix); in.primed != name {
			in.primed = name
			if err := e.prime(context.WithoutCancel(ctx), name, prefix); err != nil {
				slog.Warn("the prefix was not saved", "error", err)
			}
		}
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
}

func (e Endpoint) prime(ctx context.Context, name string, prefix []Message) error {
	dir := e.managed.launch.PrefixDir
	slot := func(action, file string) error {
		return post(ctx, e, "/slots/0?action="+action, map[string]string{"filename": file}, &struct{}{})
	}
	if e.managed.launch.HasPrefix(prefix) && slot("restore", name) == nil {
		return nil
	}
	if err := e.read(ctx, prefix); err != nil {
		return err
	}
	old, err := os.ReadDir(dir) // each takes up to a few hundred megabytes, so only one is kept
	for _, file := range old {
		err = errors.Join(err, os.Remove(filepath.Join(dir, file.Name())))
	}
	return errors.Join(err, slot("save", "partial"), os.Rename(filepath.Join(dir, "partial"), filepath.Join(dir, name)))
}

// read has the model read the prefix up to where the user's words begin, and no further. A model with a recurrent state,
// such as Qwen3.5, cannot go back to an earlier token, and would read all of it again.
func (e Endpoint) read(ctx context.Context, prefix []Message) error {
	const place = "\u2063" // of the user's words
	var rendered struct{ Prompt string }
	opening := e.params(Request{Messages: append(slices.Clone(prefix), Message{Role: User, Content: place})})
	if err := post(ctx, e, "/apply-template", opening, &rendered); err != nil {
		return err
	}
	stable, _, _ := strings.Cut(rendered.Prompt, place)
	return post(ctx, e, "/completion", struct {
		Prompt string `json:"prompt"`
		Tokens int    `json:"n_predict"`
	}{Prompt: stable}, &struct{}{})
}
