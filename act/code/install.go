package code

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/act/code/sandbox"
)

const installTime = 10 * time.Minute

var (
	// requirement is a name with an optional exact version: no option, address, path or second word.
	requirement = regexp.MustCompile(`^([A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?)(==\d[\w.]*)?$`)
	archive     = regexp.MustCompile(`(?i)\.(whl|zip|tar|gz|tgz|bz2|xz|txt)$`)
	// distributions are imported by another name, under which the index may hold a stranger's package.
	distributions = map[string]string{
		"cv2": "opencv-python-headless", "pil": "pillow", "sklearn": "scikit-learn", "skimage": "scikit-image", "yaml": "pyyaml", "bs4": "beautifulsoup4",
		"dateutil": "python-dateutil", "docx": "python-docx", "pptx": "python-pptx", "dotenv": "python-dotenv", "fitz": "pymupdf",
	}
	// pipSettings is all of the user's environment that pip gets: where the index is, and how to reach and trust it.
	pipSettings = strings.Fields("PIP_INDEX_URL PIP_CERT SSL_CERT_FILE HTTPS_PROXY https_proxy NO_PROXY no_proxy")
)

func checkLibrary(name string, standard []string) (string, error) {
	parts := requirement.FindStringSubmatch(strings.TrimSpace(name))
	if parts == nil || archive.MatchString(parts[0]) {
		return "", act.Refuse("%q is not the name of a library; give one such as requests or numpy==2.1.0", name)
	}
	if slices.Contains(standard, strings.ToLower(parts[1])) {
		return "", fmt.Errorf("%s is a part of Python itself, and needs no install", parts[1])
	}
	return cmp.Or(distributions[strings.ToLower(parts[1])], parts[1]) + parts[2], nil
}

type libraryParams struct {
	Name string `json:"library_name" max:"100"`
}

func (c *Code) install() act.Tool {
	return act.New(act.Spec[libraryParams]{
		Name: "install_python_library", Description: "add a library to Jarvis's own Python", Risk: act.High,
		Traits: act.Traits{
			Does: act.Installs, Doing: replies.Say("doing.install_python_library"),
			Then: []string{"run_python_code", "run_python_script"},
		},
		Plan: func(ctx context.Context, _ *act.Caller, params libraryParams) (act.Plan, error) {
			p, job, warning, err := c.prepare(ctx)
			if err != nil {
				return act.Plan{}, err
			}
			library, err := checkLibrary(params.Name, p.Modules)
			return act.Plan{Summary: fmt.Sprintf("Download and install the Python library %s?%s", library, warning), Run: func(ctx context.Context) (act.Result, error) {
				return c.pip(ctx, p, job, library)
			}}, err
		},
	})
}

// pip runs from an environment of its own, so that no library that was installed before ever runs with the network. It
// takes only wheels, which run no code when they are installed.
func (c *Code) pip(ctx context.Context, p python, job sandbox.Job, library string) (act.Result, error) {
	target, err := c.own(ctx, p)
	if err != nil {
		return act.Result{}, err
	}
	tool, err := p.ensure(ctx, filepath.Join(c.Dir, "pip"+p.Version), true)
	if err != nil {
		return act.Result{}, err
	}
	job.Network, job.Timeout, job.Memory, job.Write = true, installTime, max(job.Memory, 2<<30), []string{p.libraries(target)}
	for _, name := range pipSettings {
		if value := os.Getenv(name); value != "" {
			if job.Env = append(job.Env, name+"="+value); strings.Contains(name, "CERT") {
				job.Read = append(job.Read, value)
			}
		}
	}
	result, err := sandbox.Run(ctx, in(tool, job, "-m", "pip", "install", "--quiet", "--no-input", "--no-cache-dir", "--disable-pip-version-check",
		"--only-binary=:all:", "--upgrade", "--target", p.libraries(target), "--", library))
	if err != nil {
		return act.Result{}, err
	}
	if result.Failure != nil {
		lines := strings.Split(strings.TrimSpace(result.Stderr), "\n")
		return act.Result{Outside: true}, fmt.Errorf("%s was not installed, and only ready-built wheels are taken: %w\n%s", library, result.Failure, lines[len(lines)-1])
	}
	return act.Result{Text: "Installed " + library + "."}, nil
}
