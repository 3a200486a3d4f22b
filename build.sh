#!/usr/bin/env bash
# Builds bin/jarvis after installing what is missing. Verbs: run [ARGS], test [quick] [ARGS], lint, desk CMD…
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
command -v go >/dev/null || { echo "Jarvis is built with Go; get it from https://go.dev/dl and run this again." >&2; exit 1; }
# Built and then started, because `go run` would swallow the exit status and the signals of what setup runs.
CGO_ENABLED=0 go -C "$root" build -o .build/setup ./installer/cmd/setup
exec "$root/.build/setup" "$@"
