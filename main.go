// Jarvis is a voice assistant that lives in the system tray.
package main

import (
	"os"

	"jarvis/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
