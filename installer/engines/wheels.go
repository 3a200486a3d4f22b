package engines

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/installer/fetch"
)

type wheel struct{ requirement, prefix, sha256, marker, into string }

// These are the makers' own Python packages of the two things that Debian lacks in the version that Jarvis needs.
var (
	onnxWheel = wheel{
		requirement: "onnxruntime==" + onnxVersion, prefix: "onnxruntime-",
		sha256: "93fe190ee555ae8e9c1214bcfcf13af85cd06dd835e8d835ce5a8d01056844fe",
		marker: onnxLinux, into: "onnx",
	}
	sileroWheel = wheel{
		requirement: "silero-vad==6.3", prefix: "silero_vad-",
		sha256: "4ac390372ab796e13051684f3f61bb87e2ee49ed947626285f4d55a19e6a3b90",
		marker: "silero_vad.onnx", into: "silero",
	}
)

func unpackWheels(ctx context.Context, dir, scratch, platform string, wheels ...wheel) error {
	for _, wheel := range wheels {
		log.Printf("fetching %s with pip", wheel.requirement)
		_, err := output(ctx, scratch, "python3", "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:",
			"--python-version=3.11", "--platform="+platform, wheel.requirement)
		if err != nil {
			return err
		}
		files, err := os.ReadDir(scratch)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(files, func(f os.DirEntry) bool { return strings.HasPrefix(f.Name(), wheel.prefix) })
		if i < 0 {
			return fmt.Errorf("pip fetched no wheel of %s", wheel.requirement)
		}
		file := filepath.Join(scratch, files[i].Name())
		if err := fetch.Verify(file, wheel.sha256); err != nil {
			return errors.Join(fmt.Errorf("%s: %w", files[i].Name(), err), os.Remove(file))
		}
		if err := takeFolder(ctx, file, wheel.marker, filepath.Join(dir, wheel.into)); err != nil {
			return err
		}
	}
	return nil
}

// keepOnly deletes what lies beside a file.
func keepOnly(file string) error {
	siblings, err := os.ReadDir(filepath.Dir(file))
	for _, sibling := range siblings {
		if sibling.Name() != filepath.Base(file) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(filepath.Dir(file), sibling.Name())))
		}
	}
	return err
}
