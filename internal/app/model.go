package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/shirou/gopsutil/v4/mem"
	"github.com/zalando/go-keyring"

	"jarvis/brain/llm"
	"jarvis/installer/models"
	"jarvis/internal/config"
)

// SuggestedLanguageModel names the default for this machine's memory.
func SuggestedLanguageModel() string {
	memory, err := mem.VirtualMemory()
	if err != nil {
		return models.LightLanguage
	}
	return models.DefaultLanguage(memory.Total)
}

// LanguageModel returns the installed model that the settings choose. It is never fetched unasked, being gigabytes.
func LanguageModel(cache models.Cache, settings config.Model) (models.Model, error) {
	if settings.Local != "" {
		m, err := cache.Find(settings.Local)
		if err == nil && m.Kind != models.Language {
			err = fmt.Errorf("[model] local names %s, which is a %s model", m.Name, m.Kind)
		} else if err == nil && !cache.Installed(m) {
			err = fmt.Errorf("the language model %s is not installed; run `jarvis models get %[1]s`", m.Name)
		}
		return m, err
	}
	suggested, _ := cache.Find(SuggestedLanguageModel()) // it is in the catalogue
	for _, m := range append([]models.Model{suggested}, cache.List()...) {
		if m.Kind == models.Language && cache.Installed(m) {
			return m, nil
		}
	}
	advice := fmt.Sprintf("`jarvis models use %s`, the light choice", models.LightLanguage)
	if cache.Refusal(suggested) == "" {
		advice = fmt.Sprintf("`jarvis models use %s`, or %s", suggested.Name, advice)
	}
	return models.Model{}, fmt.Errorf("that needs a language model, and none is installed. Everyday commands work without one. To get one, run %s", advice)
}

// presets are the servers that can be named in place of an address, with the context that each has unless told otherwise.
var presets = map[string]struct {
	url     string
	context int
}{
	"ollama":   {"http://127.0.0.1:11434/v1", 4096},
	"lmstudio": {"http://127.0.0.1:1234/v1", 4096},
	"gemini":   {"https://generativelanguage.googleapis.com/v1beta/openai/", 32768},
}

// ServerURL is the address of the outside server that the settings choose, or empty.
func ServerURL(s config.Model) string { return cmp.Or(s.URL, presets[s.Preset].url) }

// remoteHost names the model's server if it is not on this machine.
func remoteHost(s config.Model) string {
	if u, err := url.Parse(ServerURL(s)); err == nil && !llm.OnThisMachine(u.String()) {
		return u.Hostname()
	}
	return ""
}

const keyService = "jarvis"

// StoreKey puts the key for the chosen server into the system's key store.
func StoreKey(s config.Model, key string) error {
	if remoteHost(s) == "" {
		return errors.New("the settings name no server off this machine; for one on it, set JARVIS_API_KEY")
	}
	if err := keyring.Set(keyService, remoteHost(s), key); err != nil {
		return fmt.Errorf("the system's key store cannot be used (%w); set JARVIS_API_KEY instead", err)
	}
	return nil
}

func apiKey(s config.Model) string {
	key := os.Getenv("JARVIS_API_KEY")
	if key == "" && remoteHost(s) != "" {
		key, _ = keyring.Get(keyService, remoteHost(s)) // a server that needs one says so
	}
	return key
}

// language gives the agent its model: the server in the settings, or else the managed one.
type language struct {
	engines   *Engines
	server    *llm.Server
	prefixDir string

	failedOnGPU sync.Map // by the server's path
	gpuTrouble  func(err error)
}

func newLanguage(e *Engines, prefixDir string) *language {
	return &language{engines: e, prefixDir: prefixDir, gpuTrouble: warn, server: llm.NewServer(func(args ...string) (*exec.Cmd, error) {
		native, err := e.native()
		return native.LlamaServer(args...), errors.Join(err, os.MkdirAll(prefixDir, 0o700))
	})}
}

// launch is how the managed server is started, and the projector that would let it see, if there is one.
func (l *language) launch() (_ llm.Launch, projector string, err error) {
	s, cache := l.engines.settings().Model, l.engines.cache
	m, err := LanguageModel(cache, s)
	return llm.Launch{
		Model: cache.Path(m), Context: cmp.Or(s.Context, 8192), Threads: threads(s.Threads, 16), Batch: s.Batch,
		GPUServer: s.GPUServer, PrefixDir: l.prefixDir, Idle: seconds(s.UnloadAfterSeconds),
	}, cache.Projector(m), err
}

func (l *language) endpoint(ctx context.Context) (llm.Endpoint, error) {
	s := l.engines.settings().Model
	if address := ServerURL(s); address != "" {
		l.server.Close()
		return llm.Endpoint{
			URL: address, Model: s.Name, Key: apiKey(s), Preset: s.Preset,
			Native: s.Protocol != "json", Context: cmp.Or(s.Context, presets[s.Preset].context, 8192),
		}, nil
	}
	launch, _, err := l.launch()
	if err != nil {
		return llm.Endpoint{}, err
	}
	endpoint, err := l.serve(ctx, launch)
	endpoint.Native = s.Protocol == "native"
	return endpoint, err
}

// see asks the model about a picture. The managed server gets its projector only for this, since with one it saves no prefix.
func (l *language) see(ctx context.Context, png []byte, question string) (string, error) {
	s := l.engines.settings().Model
	launch, projector, _ := l.launch() // with no model there is no projector either
	if !s.Sight || (ServerURL(s) == "" && projector == "") {
		return "", errors.New("this model cannot see")
	}
	get := l.endpoint
	if launch.Projector = projector; ServerURL(s) == "" {
		get = func(ctx context.Context) (llm.Endpoint, error) { return l.serve(ctx, launch) }
	}
	endpoint, err := get(ctx)
	if err != nil {
		return "", err
	}
	reply, err := endpoint.Chat(ctx, llm.Request{Messages: []llm.Message{{Role: llm.User, Content: question, PNG: png}}, MaxTokens: 600})
	return reply.Text, err
}

// serve starts the managed model: with the user's GPU build until that has failed once, and then on the CPU.
func (l *language) serve(ctx context.Context, launch llm.Launch) (llm.Endpoint, error) {
	if _, failed := l.failedOnGPU.Load(launch.GPUServer); launch.GPUServer != "" && !failed {
		err := l.server.Crash(launch)
		if err == nil {
			var endpoint llm.Endpoint
			if endpoint, err = l.server.Endpoint(ctx, launch); err == nil || ctx.Err() != nil {
				return endpoint, err
			}
		}
		l.failedOnGPU.Store(launch.GPUServer, true)
		l.gpuTrouble(fmt.Errorf("the language model runs on the CPU, since [model] gpu_server failed: %w", err))
	}
	launch.GPUServer = ""
	return l.server.Endpoint(ctx, launch)
}

// gpuAdvice is for a machine that has a Vulkan driver and does not use it.
func gpuAdvice(s config.Model) string {
	drivers, _ := filepath.Glob("/dev/dri/renderD*")
	_, absent := os.Stat(os.Getenv("SystemRoot") + `\System32\vulkan-1.dll`)
	if s.GPUServer != "" {
		return "; on the GPU, through " + s.GPUServer
	} else if len(drivers) > 0 || absent == nil {
		return "; this machine has a GPU, so try llama.cpp's Vulkan build: unpack it and name its llama-server in [model] gpu_server"
	}
	return ""
}
