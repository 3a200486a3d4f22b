package code

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"jarvis/act"
	"jarvis/act/code/sandbox"
	"jarvis/internal/base/lang"
)

var missingModule = regexp.MustCompile(`ModuleNotFoundError: No module named '(\w+)`)

// report runs a job, and tells what it printed.
func report(ctx context.Context, job sandbox.Job) (act.Result, error) {
	result, err := sandbox.Run(ctx, job)
	if err != nil {
		return act.Result{}, err
	}
	output := printed(result)
	switch {
	case result.Failure != nil:
		return failure(result.Failure, output)
	case output == "":
		return act.Result{Reply: replies.Say("run.silent")}, nil
	}
	said := cmp.Or(act.Aloud(result.Stdout), output)
	return act.Result{Text: output, Reply: lang.Text(said), Outside: true}, nil
}

// printed joins a job's two outputs into one valid text.
func printed(result sandbox.Result) string {
	output := strings.TrimSpace(result.Stdout)
	if complaint := strings.TrimSpace(result.Stderr); complaint != "" {
		output = strings.TrimSpace(output + "\n[stderr]\n" + complaint)
	}
	output = strings.ReplaceAll(output, "\r\n", "\n")
	return strings.ToValidUTF8(output, "\ufffd")
}

// failure adds a hint to the faults that are no bug in the code.
func failure(cause error, output string) (act.Result, error) {
	result := act.Result{Outside: output != ""}
	var hint lang.Phrase
	missing := missingModule.FindStringSubmatch(output)
	switch {
	case missing != nil:
		hint = replies.Say("run.can_install").Text("module", missing[1])
		result.Remedy = "install_python_library"
	case strings.Contains(output, "EOFError"):
		hint = replies.Say("run.no_input")
	}
	return result, replies.Say("run.failed").Because(cause).With("output", lang.Join("\n", lang.Text(output), hint)).Err()
}
