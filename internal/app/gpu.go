package app

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"jarvis/brain/llm"
	"jarvis/internal/base/config"
)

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
