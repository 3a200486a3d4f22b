package files

import (
	"context"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarvis/act"
	"jarvis/act/paths"
)

var (
	// runTypes are started, installed or mounted when they are opened, beyond the types that are never written.
	runTypes = strings.Fields(`
		.sh .bash .zsh .fish .py .pyw .pyz .pyc .pl .rb .php .js .jse .wsh .wsc .ahk .au3 .jar .jnlp .run .bin .appimage
		.deb .rpm .snap .flatpak .flatpakref .apk .msc .msp .mst .msix .msixbundle .appx .appxbundle .appinstaller
		.appref-ms .application .chm .scf .inf .rdp .xll .iso .vhd .vhdx .diagcab .settingcontent-ms .library-ms .search-ms`)
	// runContent is how a program starts whatever its name, since a Linux desktop looks inside.
	runContent = regexp.MustCompile(`(?m)\A(#!|\x7fELF|MZ.\x00)|^\[Desktop Entry\]`)
)

func (f Files) open() act.Tool {
	return act.New(act.Spec[pathParams]{
		Name: "open_file", Description: "open a file or folder in its program", Risk: act.Medium,
		Traits: act.Traits{Does: act.Opens, Then: []string{"find_files"}},
		Plan:   f.planOpen,
	})
}

func (f Files) planOpen(ctx context.Context, caller *act.Caller, p pathParams) (act.Plan, error) {
	path, err := f.named(ctx, caller, p.Path, paths.Read)
	if err != nil {
		return act.Plan{}, err
	}
	if err := checkDocument(path); err != nil {
		return act.Plan{}, err
	}
	return act.Plan{
		Ask: replies.Ask("open.ask").Text("path", path.String()),
		Run: func(ctx context.Context) (act.Result, error) {
			if err := checkDocument(path); err != nil { // again, after the wait for an answer
				return act.Result{}, err
			}
			if err := f.Open(ctx, path.Full); err != nil {
				return act.Result{}, err
			}
			return act.Result{Reply: replies.Say("open.opening").Text("name", path.Name())}, nil
		},
	}, nil
}

// checkDocument refuses what opening would run.
func checkDocument(path paths.Path) error {
	file, info, err := path.Open()
	if err != nil {
		return path.Explain(err)
	}
	defer file.Close()
	if info.IsDir() {
		return nil
	}
	start, err := io.ReadAll(io.LimitReader(file, 1024))
	kind := filepath.Ext(strings.ToLower(strings.TrimRight(path.Name(), ". ")))
	if paths.IsProgram(path.Name()) || slices.Contains(runTypes, kind) || runContent.Match(start) {
		return act.Deny(replies.Say("open.program").Text("path", path.String()))
	}
	return err
}
