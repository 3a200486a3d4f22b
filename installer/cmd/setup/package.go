package main

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/installer/engines"
	"jarvis/installer/resources"
)

// pack writes the packages that this system can make into dist.
func (p *project) pack(ctx context.Context) error {
	if err := p.prepare(ctx, packagingPackages...); err != nil {
		return err
	}
	dist := p.path("dist")
	if err := errors.Join(os.RemoveAll(dist), os.Mkdir(dist, 0o755)); err != nil {
		return err
	}
	if err := p.packLinux(ctx, dist); err != nil {
		return err
	}
	if err := p.engines.FitsUpstream(); err != nil {
		log.Print("no Windows packages are made: ", err)
	} else if err := p.packWindows(ctx, dist); err != nil {
		return err
	}
	return writeSums(dist)
}

func writeSums(dist string) error {
	files, err := os.ReadDir(dist)
	if err != nil {
		return err
	}
	var sums []byte
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(dist, file.Name()))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), file.Name())
		log.Printf("wrote dist/%s (%d MB)", file.Name(), len(data)/1e6)
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), sums, 0o644)
}

// stage fills a fresh folder named jarvis with the program and its licences.
func (p *project) stage(ctx context.Context, system, dist string) (string, error) {
	log.Print("packaging for ", system)
	own, err := os.ReadFile(p.path("LICENSE"))
	if err != nil {
		return "", err
	}
	others, err := p.licences(ctx)
	if err != nil {
		return "", err
	}
	dir := p.path(".build", "package-"+system, "jarvis")
	if err := errors.Join(os.RemoveAll(filepath.Dir(dir)), os.MkdirAll(dir, 0o755)); err != nil {
		return "", err
	}
	return dir, errors.Join(
		os.WriteFile(filepath.Join(dir, "LICENSE.txt"), own, 0o644),
		os.WriteFile(filepath.Join(dir, "THIRD-PARTY.txt"), others, 0o644),
		os.WriteFile(filepath.Join(dist, "licences-"+system+".txt"), slices.Concat(own, []byte("\n"), others), 0o644),
		p.compile(ctx, dir, "-s", "-w"),
	)
}

// licences are those of Go and of each module that is compiled in.
func (p *project) licences(ctx context.Context) ([]byte, error) {
	const format = "{{if .Standard}}Go|{{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}|{{.Module.Dir}}{{end}}"
	listed, err := p.output(ctx, "go", "list", "-deps", "-f", format, ".")
	if err != nil {
		return nil, fmt.Errorf("listing the modules: %w", err)
	}
	text := []byte("The licences of the engines are in the folder engines. Those of the libraries in the program follow.\n")
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(listed))) {
		module, dir, found := strings.Cut(strings.TrimSpace(line), "|")
		if !found {
			continue
		}
		licences, err := licencesOf(module, dir)
		if err != nil {
			return nil, err
		}
		text = append(text, licences...)
	}
	return text, nil
}

func licencesOf(module, dir string) ([]byte, error) {
	files, _ := os.ReadDir(dir) // finding no licence is the failure
	var text []byte
	for _, file := range files {
		if file.IsDir() || !engines.IsLicence(file.Name()) {
			continue
		}
		licence, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "\n======== %s ========\n\n%s", module, licence)
	}
	if text == nil {
		return nil, fmt.Errorf("%s has no licence file in %s", module, dir)
	}
	return text, nil
}

// packWindows puts engines in only on Windows, since nothing else unpacks espeak-ng's. Without them, the first start fetches them.
func (p *project) packWindows(ctx context.Context, dist string) error {
	w, err := p.forWindows(ctx)
	if err != nil {
		return err
	}
	dir, err := w.stage(ctx, "windows", dist)
	if err == nil && p.suffix != "" {
		err = p.engines.Export(filepath.Join(dir, "engines"))
	}
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := errors.Join(archive.AddFS(os.DirFS(filepath.Dir(dir))), archive.Close()); err != nil {
		return err
	}
	name := filepath.Join(dist, "jarvis-"+resources.Version+"-windows")
	if err := os.WriteFile(name+".zip", packed.Bytes(), 0o644); err != nil {
		return err
	}
	return p.in(ctx, p.path("installer", "resources"), "makensis", "-V2",
		"-DVERSION="+resources.Version, "-DENGINES="+engines.WindowsPins(), "-DFILES="+dir, "-DOUT="+name+"-setup.exe", "setup.nsi")
}
