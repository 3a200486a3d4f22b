package engines

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"

	"jarvis/installer/fetch"
)

// Route is where the engines come from.
type Route string

// The routes.
const (
	Upstream Route = "upstream" // the makers' own archives, pinned by hash
	ForTests Route = "tests"    // EnsureForWine's
	Debian   Route = "debian"   // Debian unstable's packages, unpacked and not installed
)

func (r Route) known() bool { return r == Upstream || r == Debian }

// Ensure makes sure that dir holds engines. Choice is a route, the path of ready engines (which are copied), or empty:
// then engines that are there stay, and otherwise upstream is tried, followed by debian on a machine that has apt.
func Ensure(ctx context.Context, dir, choice string, progress fetch.Progress) (Engines, error) {
	route := Route(choice)
	if choice != "" && !route.known() {
		return adopt(dir, choice)
	}
	if e, err := Load(dir); err == nil && (choice == "" || e.Route == route) {
		if e.hasHeaders() {
			return e, nil
		}
		route = e.Route
	}
	if runtime.GOARCH != "amd64" {
		return Engines{}, fmt.Errorf("there are no ready-built engines for %s; Jarvis runs on x86-64", runtime.GOARCH)
	}
	if route == Debian {
		return install(ctx, dir, debian)
	}
	e, err := install(ctx, dir, pinned(runtime.GOOS, progress).layOut)
	if err != nil && choice == "" && ctx.Err() == nil && hasApt() {
		log.Printf("the upstream engines could not be had (%v); using Debian's packages", err)
		return install(ctx, dir, debian)
	}
	return e, err
}

// hasHeaders is false for engines that were fetched for a build which needed fewer.
func (e Engines) hasHeaders() bool {
	_, err := os.Stat(filepath.Join(e.Headers, "parakeet.h"))
	return err == nil
}

// layOut fills dir with engines, keeping its downloads in scratch, and returns their relative paths.
type layOut func(ctx context.Context, dir, scratch string) (Engines, error)

// install builds the folder beside its place and swaps it in, so a failure leaves the engines that were there.
func install(ctx context.Context, dir string, fill layOut) (Engines, error) {
	fresh, scratch := dir+".new", dir+".download"
	defer os.RemoveAll(fresh)
	if err := errors.Join(os.RemoveAll(fresh), os.MkdirAll(fresh, 0o755), os.MkdirAll(scratch, 0o755)); err != nil {
		return Engines{}, err
	}
	e, err := fill(ctx, fresh, scratch)
	if err != nil {
		return Engines{}, err
	}
	if err := e.save(fresh); err != nil {
		return Engines{}, err
	}
	e, err = Load(fresh)
	if err != nil {
		return Engines{}, fmt.Errorf("the download is not laid out as expected: %w", err)
	}
	if err := e.addRuntime(); err != nil {
		return Engines{}, err
	}
	if err := errors.Join(os.RemoveAll(dir), os.Rename(fresh, dir), os.RemoveAll(scratch)); err != nil {
		return Engines{}, err
	}
	return Load(dir)
}

// adopt copies ready engines to dir, since the program looks for them beside itself.
func adopt(dir, ready string) (Engines, error) {
	source, err := Load(ready)
	if err != nil {
		return Engines{}, fmt.Errorf("JARVIS_ENGINES must be %s, %s or a folder of engines: %w", Upstream, Debian, err)
	}
	if here, err := Load(dir); err == nil && here.Dir == source.Dir {
		return here, nil
	}
	if err := errors.Join(os.RemoveAll(dir), os.CopyFS(dir, os.DirFS(source.Dir))); err != nil {
		return Engines{}, err
	}
	return Load(dir)
}
