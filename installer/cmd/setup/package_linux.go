package main

import (
	"context"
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
	if p.engines.Loader != "" {
		if err := p.putBehindLauncher(filepath.Join(dir, "jarvis")); err != nil {
			return err
		}
	}
	if err := p.engines.Export(filepath.Join(dir, "engines")); err != nil {
		return err
	}
	above := filepath.Dir(dir)
	tarball := filepath.Join(dist, "jarvis-"+resources.Version+"-linux-amd64.tar.gz")
	if err := p.in(ctx, above, "tar", "--owner=0", "--group=0", "-czf", tarball, "jarvis"); err != nil {
		return err
	}
	return p.packDeb(ctx, above, dist)
}

// putBehindLauncher has a script start the program, with the C library that its engines bring.
func (p *project) putBehindLauncher(program string) error {
	launcher, err := os.ReadFile(p.path("installer", "resources", "launcher.sh"))
	if err != nil {
		return err
	}
	if err := os.Rename(program, program+".bin"); err != nil {
		return err
	}
	return os.WriteFile(program, launcher, 0o755)
}

func (p *project) packDeb(ctx context.Context, staged, dist string) error {
	packer, err := p.goTool(ctx, nfpm)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(staged, entry.File), entry.Text("/usr/bin/jarvis"), 0o644); err != nil {
		return err
	}
	return p.in(ctx, staged, "env", "VERSION="+resources.Version,
		packer, "package", "--packager=deb", "--config", p.path("installer", "resources", "nfpm.yaml"), "--target", dist)
}
