package code

import (
	"strings"
	"testing"

	"jarvis/act/code/sandbox"
	"jarvis/internal/base/config"
)

func TestPythonUsesATemporaryFolderInsideTheAppContainer(t *testing.T) {
	c := &Code{Dir: t.TempDir(), Settings: func() config.Code { return config.Default().Code }}
	p, job, err := c.prepare(t.Context())
	if err != nil || job.Unconfined {
		t.Skip("this needs Python and a real Windows:", err)
	}
	e, err := c.own(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	const script = "import pathlib, tempfile; print(pathlib.Path(tempfile.mkdtemp(), 'a').write_text('four'))"
	if result, err := sandbox.Run(t.Context(), e.running(job, "-c", script)); strings.TrimSpace(result.Stdout) != "4" {
		t.Errorf("got %+v, %v", result, err)
	}
}
