// Package cli is the command line. Results go to standard output, and progress to standard error.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/alecthomas/kong"

	"jarvis/installer/fetch"
	"jarvis/installer/models"
	"jarvis/installer/resources"
	"jarvis/internal/app"
	"jarvis/internal/base/config"
	"jarvis/internal/base/home"
	"jarvis/internal/base/lang"
	"jarvis/internal/base/trouble"
)

type commands struct {
	Tray       trayCommand       `cmd:"" default:"1" hidden:""`
	Ask        askCommand        `cmd:"" help:"Run one whole turn, from text or from a recording."`
	Talk       talkCommand       `cmd:"" help:"Start listening, as a tap of the talk key does."`
	Dictate    dictateCommand    `cmd:"" help:"Begin or end a dictation, as a tap of the dictation key does."`
	Calendar   calendarCommand   `cmd:"" help:"List the events of your calendars between two days."`
	Stop       stopCommand       `cmd:"" help:"Stop whatever Jarvis is doing."`
	Undo       undoCommand       `cmd:"" help:"Take back the last change that can be undone."`
	Open       openCommand       `cmd:"" help:"Open the page."`
	Quit       quitCommand       `cmd:"" help:"End the running Jarvis."`
	Explain    explainCommand    `cmd:"" help:"Show what each line of standard input would do, without acting."`
	Tools      toolsCommand      `cmd:"" help:"List the tools."`
	Do         doCommand         `cmd:"" help:"Run one tool through the gate."`
	Transcribe transcribeCommand `cmd:"" help:"Print what a turn would hear in WAV files."`
	Wake       wakeCommand       `cmd:"" help:"Count the times that WAV files would wake Jarvis."`
	Devices    devicesCommand    `cmd:"" help:"List the microphones and speakers."`
	Lower      lowerCommand      `cmd:"" hidden:""`
	Pane       paneCommand       `cmd:"" hidden:""`
	Say        sayCommand        `cmd:"" help:"Speak a text."`
	Models     modelsCommand     `cmd:"" help:"List, get, switch and remove models."`
	Settings   settingsCommand   `cmd:"" help:"List the settings, or change one."`
	History    historyCommand    `cmd:"" help:"Search, export or erase the history."`
	Repair     repairCommand     `cmd:"" help:"Set a damaged data file aside, and salvage what it still holds."`
	Eval       evalCommand       `cmd:"" help:"Measure how good the language model is at this job."`
	Bench      benchCommand      `cmd:"" help:"Time each stage of a spoken turn on this machine."`
	Status     statusCommand     `cmd:"" help:"Print the running copy's memory, goroutines and handles."`
	Doctor     doctorCommand     `cmd:"" help:"Check each part, and say what is missing."`
	Version    versionCommand    `cmd:"" help:"Print the version."`
}

// errReported ends a command with status 1, once it has said why itself.
var errReported = errors.New("reported")

// Main runs a command line and returns the exit status: 0 for success, 1 for failure, 2 for a line that makes no sense.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl+C ends the program at once
	parser := kong.Must(&commands{},
		kong.Name("jarvis"),
		kong.Description("A voice assistant for this computer. With no command, it starts in the tray."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.BindSingletonProvider(home.Open),
		kong.BindSingletonProvider(openCache),
		kong.BindSingletonProvider(loadSettings),
	)
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "jarvis: %v\nRun `jarvis --help` for the commands.\n", err)
		return 2
	}
	err = command.Run()
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "jarvis:", err)
		trouble.Advise(lang.Remedy(err))
	}
	return 1
}

func openCache() (models.Cache, error) {
	cache, err := models.Open()
	cache.Progress = fetch.Bars()
	return cache, err
}

func loadSettings(h home.Home) (config.Config, error) { return config.Load(h.Settings()) }

// newEngines are for a command that needs models and runs no turn.
func newEngines(ctx context.Context, h home.Home, cache models.Cache, settings config.Config) *app.Engines {
	return app.NewEngines(ctx, h, cache, config.Fixed(settings), trouble.Terminal)
}

// printJSON prints a value on one line.
func printJSON[T any](value T) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

type trayCommand struct{}

func (trayCommand) Run(ctx context.Context, h home.Home) error {
	leaveConsole()
	return app.RunResident(ctx, h)
}

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Printf("jarvis %s %s/%s\n", resources.Version, runtime.GOOS, runtime.GOARCH)
	return err
}
