package engines

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// takeFolder unpacks an archive, and moves the folder that holds the file named marker to into. Its licences go
// into a folder beside that.
func takeFolder(ctx context.Context, archive, marker, into string) error {
	unpacked := archive + ".unpacked"
	defer os.RemoveAll(unpacked)
	if err := errors.Join(os.RemoveAll(unpacked), unpack(ctx, archive, unpacked)); err != nil {
		return fmt.Errorf("unpacking %s: %w", filepath.Base(archive), err)
	}
	var folder string
	err := filepath.WalkDir(unpacked, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == marker && folder == "" {
			folder = filepath.Dir(file)
		} else if err == nil && entry.Type().IsRegular() && IsLicence(entry.Name()) {
			return copyFile(file, filepath.Join(filepath.Dir(into), "licences", filepath.Base(into), entry.Name()))
		}
		return err
	})
	if err == nil && folder == "" {
		err = fmt.Errorf("%s holds no %s", filepath.Base(archive), marker)
	}
	if err != nil {
		return err
	}
	return os.Rename(folder, into)
}

func unpack(ctx context.Context, archive, dir string) error {
	switch filepath.Ext(archive) {
	case ".zip", ".whl":
		zipped, err := zip.OpenReader(archive)
		if err != nil {
			return err
		}
		defer zipped.Close()
		return os.CopyFS(dir, zipped)
	case ".msi":
		return unpackMSI(ctx, archive, dir)
	default:
		return untar(archive, dir)
	}
}

// untar unpacks a .tar.gz with its symbolic links, by which the libraries find each other.
func untar(archive, dir string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()

	for entries := tar.NewReader(unzipped); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := extract(root, header, entries); err != nil {
			return err
		}
	}
}

func extract(root *os.Root, header *tar.Header, content io.Reader) error {
	if err := root.MkdirAll(path.Dir(path.Clean(header.Name)), 0o755); err != nil {
		return err
	}
	switch header.Typeflag {
	case tar.TypeSymlink:
		return root.Symlink(header.Linkname, header.Name)
	case tar.TypeReg:
		data, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		return root.WriteFile(header.Name, data, header.FileInfo().Mode().Perm())
	}
	return nil
}
