package listen

import "context"

// guess is a transcription that starts at a pause, in the hope that the speaker has finished.
type guess struct {
	length int
	cancel context.CancelFunc
	result chan transcript
}

type transcript struct {
	text string
	err  error
}

// start begins to transcribe speech, unless that very speech is under way.
func (g *guess) start(ctx context.Context, engines Engines, speech []float32) {
	if g.length == len(speech) {
		return
	}
	g.drop()
	ctx, cancel := context.WithCancel(ctx)
	result := make(chan transcript, 1)
	*g = guess{len(speech), cancel, result}
	go func() {
		text, err := engines.Transcribe(ctx, speech)
		result <- transcript{text, err}
	}()
}

// wait returns as soon as ctx ends, although whisper's encoder cannot be stopped.
func (g *guess) wait(ctx context.Context) (string, error) {
	select {
	case t := <-g.result:
		return t.text, t.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (g *guess) drop() {
	if g.cancel != nil {
		g.cancel()
	}
	*g = guess{}
}
