package system

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"jarvis/internal/base/child"
	"jarvis/internal/os/portal"
	"jarvis/internal/os/x11"
)

const textTarget = "UTF8_STRING"

func xclip(args ...string) (*exec.Cmd, error) {
	if os.Getenv("DISPLAY") == "" {
		return nil, replies.Say("clipboard.no_desktop").Err()
	}
	cmd := exec.Command("xclip", append([]string{"-selection", "clipboard"}, args...)...)
	if cmd.Err != nil {
		return nil, replies.Say("clipboard.no_xclip").Err()
	}
	return cmd, nil
}

func paste(ctx context.Context, target string) ([]byte, error) {
	if x11.Wayland() {
		remote, err := portal.OpenRemote(ctx)
		if err != nil {
			return nil, err
		}
		if target == "TARGETS" {
			return []byte(strings.ReplaceAll(strings.Join(remote.Types(), " "), portal.Text, textTarget)), nil
		}
		return remote.Paste(strings.Replace(target, textTarget, portal.Text, 1))
	}
	cmd, err := xclip("-out", "-target", target)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	data, err := child.Output(ctx, cmd)
	switch {
	case err != nil && strings.Contains(err.Error(), "not available"):
		return nil, nil
	case errors.Is(err, context.DeadlineExceeded):
		return nil, replies.Say("clipboard.no_answer").Err()
	}
	return data, err
}

func readClipboard(ctx context.Context) (clipping, error) {
	list, err := paste(ctx, "TARGETS")
	targets := strings.Fields(string(list))
	if slices.Contains(targets, portal.Concealed) {
		return clipping{concealed: true}, nil
	}
	kind, target := plainText, textTarget
	if !slices.Contains(targets, textTarget) {
		i := slices.Index(targets, "image/png")
		if i < 0 {
			i = slices.IndexFunc(targets, func(t string) bool { return strings.Contains(t, "/") })
		}
		if i < 0 {
			return clipping{}, err
		}
		kind, target = targets[i], targets[i]
	}
	data, err := paste(ctx, target)
	return clipping{kind: kind, data: data}, err
}

func writeClipboard(ctx context.Context, c clipping) error {
	target := cmp.Or(c.kind, plainText)
	if target == plainText {
		target = textTarget
	}
	if x11.Wayland() {
		remote, err := portal.OpenRemote(ctx)
		if err != nil {
			return err
		}
		return remote.Copy(ctx, strings.Replace(target, textTarget, portal.Text, 1), c.data)
	}
	cmd, err := xclip("-in", "-target", target)
	if err != nil {
		return err
	}
	// xclip leaves a process behind to serve the clipboard, which must outlive Jarvis as any program's copy does.
	cmd.Stdin, cmd.SysProcAttr = bytes.NewReader(c.data), &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Run(); err != nil {
		return replies.Ask("clipboard.not_set").Err()
	}
	for range 20 { // that process takes the clipboard over a moment after the first has gone
		now, err := paste(ctx, target)
		if err != nil || bytes.Equal(now, c.data) {
			break
		}
	}
	return nil
}

// readSelection reads X11's primary selection, unless a password manager has marked it.
func readSelection(ctx context.Context) (text string, canTell bool) {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	read := func(target string) string {
		cmd, err := xclip("-selection", "primary", "-out", "-target", target)
		if canTell = err == nil; !canTell {
			return ""
		}
		data, _ := child.Output(ctx, cmd) // it fails when nothing is selected
		return string(data)
	}
	if strings.Contains(read("TARGETS"), portal.Concealed) {
		return "", true
	}
	text = read(textTarget)
	return text, canTell
}
