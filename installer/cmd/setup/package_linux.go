package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"jarvis/installer/entry"
	"jarvis/installer/resources"
)

const nfpm = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0"

func (p *project) packLinux(ctx context.Context, dist string) error {
	dir, err := p.stage(ctx, "linux", dist)
	if err != nil {
		return err
	}
	if program := filepath.Join(dir, "jarvis"); p.engines.Loader != "" {
		launcher, err := os.ReadFile(p.path("installer", "resources", "launcher.sh"))
		if err := errors.Join(err, os.Rename(program, program+".bin"), os.WriteFile(program, launcher, 0o755)); err != nil {
			return err
		}
	}
	above := filepath.Dir(dir)
	packer, err := p.goTool(ctx, nfpm)
	if err := errors.Join(err, p.engines.Export(filepath.Join(dir, "engines")), os.WriteFile(filepath.Join(above, entry.File), entry.Text("/usr/bin/jarvis"), 0o644)); err != nil {
		return err
	}
	return errors.Join(
		p.in(ctx, above, "tar", "--owner=0", "--group=0", "-czf", filepath.Join(dist, "jarvis-"+resources.Version+"-linux-amd64.tar.gz"), "jarvis"),
		p.in(ctx, above, "env", "VERSION="+resources.Version, packer, "package", "--packager=deb", "--config", p.path("installer", "resources", "nfpm.yaml"), "--target", dist))
}
