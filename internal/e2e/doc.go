// Package e2e tests the real bin/jarvis as its users meet it, for what no package can show alone: real engines and models, windows,
// a browser and sound. Run it with `./build.sh test ./internal/e2e`, which builds the program first.
//
// Each test has a headless desktop of its own, so most run side by side. One that keeps every core busy, or that speaks into a
// window of a few seconds, leaves out t.Parallel and so has the machine to itself.
package e2e
