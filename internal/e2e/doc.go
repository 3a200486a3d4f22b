// Package e2e tests the real bin/jarvis as its users meet it: on the headless desktop, with real engines and models.
// Run it with `./build.sh test ./internal/e2e`, which builds the program first.
package e2e
