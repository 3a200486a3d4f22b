package models

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"jarvis/installer/fetch"
)

// A model's folder keeps the hub's last refusal in English, and as the facts from which any language words it.
const refusalFile, refusalFacts = "refused.txt", "refused.json"

type refusal struct {
	Status int    `json:"status"`
	Source string `json:"source"` // tells a refusal of the ready-made file from one of the makers' own
	Code   string `json:"code,omitempty"`
}

// passingRefusal is how long one is heeded that came without the hub's own error code.
const passingRefusal = 24 * time.Hour

func (c Cache) readRefusal(m Model) (r refusal, known bool) {
	facts, err := os.ReadFile(filepath.Join(c.folder(m), refusalFacts))
	known = err == nil && json.Unmarshal(facts, &r) == nil
	return r, known
}

// Refusal is the hub's last refusal of the model, or empty if there is none or it has lapsed.
func (c Cache) Refusal(m Model) string {
	path := filepath.Join(c.folder(m), refusalFile)
	info, err := os.Stat(path)
	if r, _ := c.readRefusal(m); err != nil || (r.Code == "" && time.Since(info.ModTime()).Abs() > passingRefusal) {
		return ""
	}
	text, _ := os.ReadFile(path)
	return string(text)
}

func (c Cache) rememberRefusal(m Model, refused *fetch.RefusedError) error {
	r := refusal{Status: refused.Status, Source: m.Source, Code: refused.Code}
	facts, _ := json.Marshal(r) // it has only a number and texts
	failure := r.explain(m)
	return errors.Join(
		failure,
		os.WriteFile(filepath.Join(c.folder(m), refusalFacts), facts, 0o644),
		os.WriteFile(filepath.Join(c.folder(m), refusalFile), []byte(failure.Error()), 0o644),
	)
}

// recallRefusal is Refusal as an error. One that an older Jarvis kept has only its English.
func (c Cache) recallRefusal(m Model) error {
	r, known := c.readRefusal(m)
	if !known {
		return errors.New(c.Refusal(m))
	}
	return r.explain(m)
}

func (c Cache) forgetRefusal(m Model) error {
	return errors.Join(os.RemoveAll(filepath.Join(c.folder(m), refusalFile)), os.RemoveAll(filepath.Join(c.folder(m), refusalFacts)))
}

func (r refusal) explain(m Model) error {
	again := fmt.Sprintf("jarvis models get %s (with HF_TOKEN set, if it needs a login), or jarvis models use PATH for a copy on disk", m.Name)
	message := replies.Say("refused").OrRun(again)
	original, hasOriginal := m.Original()
	switch {
	case hasOriginal && r.Source == m.Source:
		message = replies.Say("refused_ready_made").Text("gigabytes", fmt.Sprintf("%.1f", float64(original.DownloadSize())/1e9))
		message = message.OrRun("jarvis models get " + m.Name)
	case m.alternative != "":
		message = replies.Say("refused_with_alternative").Text("alternative", m.alternative)
		message = message.OrRun("jarvis models use " + m.alternative + ", or " + again)
	}
	return message.Text("name", m.Name).Text("status", fmt.Sprintf("%d %s", r.Status, http.StatusText(r.Status))).Err()
}
