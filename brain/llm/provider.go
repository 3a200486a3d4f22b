package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"

	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/os/machine"
)

const (
	mostThreads = 16
	// sightTokens is the longest answer about a picture.
	sightTokens = 600
)

// Shelf has the local models and their server.
type Shelf interface {
	// Language gives the file of the named model, or with no name of any, and that of its projector if it has one.
	Language(name string) (model, projector string, err error)
	LlamaServer(args ...string) (*exec.Cmd, error)
}

// Provider gives the model that the settings choose: an outside server, or else the managed one.
type Provider struct {
	// KnownSmall reports whether the catalogue knows the named model to need the small profile. It may be nil.
	KnownSmall func(name string) bool

	settings   func() config.Config
	shelf      Shelf
	prefixDir  string
	gpuTrouble func(err error)

	server      *Server
	failedOnGPU sync.Map // by the server's path
}

// NewProvider starts nothing yet. The model's prefix is saved in prefixDir, and gpuTrouble is told why it runs on the CPU.
func NewProvider(settings func() config.Config, shelf Shelf, prefixDir string, gpuTrouble func(err error)) *Provider {
	command := func(args ...string) (*exec.Cmd, error) {
		cmd, err := shelf.LlamaServer(args...)
		return cmd, errors.Join(err, os.MkdirAll(prefixDir, 0o700))
	}
	return &Provider{settings: settings, shelf: shelf, prefixDir: prefixDir, gpuTrouble: gpuTrouble, server: NewServer(command)}
}

// Close ends the managed server. It starts again when it is needed.
func (p *Provider) Close() { p.server.Close() }

// launch is how the managed server is started, and the projector that would let it see, if there is one.
func (p *Provider) launch(s config.Model) (_ Launch, projector string, err error) {
	model, projector, err := p.shelf.Language(s.Local)
	return Launch{
		Model:     model,
		Context:   cmp.Or(s.Context, usualContext),
		Threads:   machine.Threads(s.Threads, mostThreads),
		Batch:     s.Batch,
		GPUServer: s.GPUServer,
		PrefixDir: p.prefixDir,
		Idle:      s.UnloadAfter(),
	}, projector, err
}

// Endpoint returns the model once it can answer.
func (p *Provider) Endpoint(ctx context.Context) (Endpoint, error) {
	s := p.settings().Model
	if s.IsOutside() {
		p.server.Close()
		return outside(s), nil
	}
	launch, _, err := p.launch(s)
	if err != nil {
		return Endpoint{}, err
	}
	endpoint, err := p.serve(ctx, launch)
	endpoint.Native, endpoint.Small = s.Protocol == "native", p.IsSmall()
	return endpoint, err
}

// IsSmall reports whether the managed model has the small profile.
func (p *Provider) IsSmall() bool {
	s := p.settings().Model
	return s.Profile == smallProfile || (s.Profile == "auto" && p.KnownSmall != nil && p.KnownSmall(s.Local))
}

// serve starts the managed model: with the user's GPU build until that has failed once, and then on the CPU.
func (p *Provider) serve(ctx context.Context, launch Launch) (Endpoint, error) {
	_, failed := p.failedOnGPU.Load(launch.GPUServer)
	if launch.GPUServer != "" && !failed {
		endpoint, err := p.serveUnlessCrashed(ctx, launch)
		if err == nil || ctx.Err() != nil {
			return endpoint, err
		}
		p.failedOnGPU.Store(launch.GPUServer, true)
		p.gpuTrouble(fmt.Errorf("the language model runs on the CPU, since [model] gpu_server failed: %w", err))
	}
	launch.GPUServer = ""
	return p.server.Endpoint(ctx, launch)
}

func (p *Provider) serveUnlessCrashed(ctx context.Context, launch Launch) (Endpoint, error) {
	if err := p.server.Crash(launch); err != nil {
		return Endpoint{}, err
	}
	return p.server.Endpoint(ctx, launch)
}

// See asks the model about a picture.
func (p *Provider) See(ctx context.Context, png []byte, question string) (string, error) {
	endpoint, err := p.seeing(ctx)
	if err != nil {
		return "", err
	}
	reply, err := endpoint.Chat(ctx, Request{Messages: []Message{{Role: User, Content: question, PNG: png}}, MaxTokens: sightTokens})
	return reply.Text, err
}

// Follow has the model apply an instruction to a text, with no tools and no conversation.
func (p *Provider) Follow(ctx context.Context, instruction, text string) (string, error) {
	const temperature, spareTokens = 0.2, 200
	endpoint, err := p.Endpoint(ctx)
	if err != nil {
		return "", err
	}
	messages := []Message{{Role: System, Content: instruction}, {Role: User, Content: text}}
	reply, err := endpoint.Chat(ctx, Request{Messages: messages, Temperature: temperature, MaxTokens: len(text) + spareTokens})
	return reply.Text, err
}

// seeing gives the managed server its projector only now, since with one it saves no prefix.
func (p *Provider) seeing(ctx context.Context) (Endpoint, error) {
	s := p.settings().Model
	launch, projector, _ := p.launch(s) // with no model there is no projector either
	switch {
	case s.Sight && s.IsOutside():
		return p.Endpoint(ctx)
	case s.Sight && projector != "":
		launch.Projector = projector
		return p.serve(ctx, launch)
	}
	return Endpoint{}, replies.Say("blind").Err()
}

// Prompter is who has a stable prefix for the model.
type Prompter interface {
	Prefix(ctx context.Context, native bool) ([]Message, error)
	Warm(ctx context.Context) error
}

// KeepWarm has the managed model read its prefix once, ahead of need, and restores that at each press of the key. A
// failure here is met again, and reported, by the first request that needs the model.
func (p *Provider) KeepWarm(ctx context.Context, prompter Prompter, events <-chan event.Event) {
	if p.lacksPrefix(ctx, prompter) {
		_ = prompter.Warm(ctx)
	}
	for e := range events {
		if _, pressed := e.Body.(event.Listening); pressed {
			_ = prompter.Warm(ctx)
		}
	}
}

func (p *Provider) lacksPrefix(ctx context.Context, prompter Prompter) bool {
	s := p.settings().Model
	launch, _, err := p.launch(s)
	if err != nil {
		return false
	}
	prefix, err := prompter.Prefix(ctx, s.Protocol == "native")
	return err == nil && !launch.HasPrefix(prefix)
}
