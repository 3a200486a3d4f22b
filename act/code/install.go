package code

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/act/code/sandbox"
)

const (
	installTime   = 10 * time.Minute
	installMemory = 2 << 30 // at least
)

var (
	// requirement is a name with an optional exact version: no option, address, path or second word.
	requirement = regexp.MustCompile(`^([A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?)(==\d[\w.]*)?$`)
	archive     = regexp.MustCompile(`(?i)\.(whl|zip|tar|gz|tgz|bz2|xz|txt)$`)
	// distributions are imported by another name, under which the index may hold a stranger's package.
	distributions = map[string]string{
		"bs4":      "beautifulsoup4",
		"cv2":      "opencv-python-headless",
		"dateutil": "python-dateutil",
		"docx":     "python-docx",
		"dotenv":   "python-dotenv",
		"fitz":     "pymupdf",
		"pil":      "pillow",
		"pptx":     "python-pptx",
		"skimage":  "scikit-image",
		"sklearn":  "scikit-learn",
		"yaml":     "pyyaml",
	}
	// pipSettings is all of the user's environment that pip gets: where the index is, and how to reach and trust it.
	pipSettings = strings.Fields("PIP_INDEX_URL PIP_CERT SSL_CERT_FILE HTTPS_PROXY https_proxy NO_PROXY no_proxy")
)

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
		Plan: c.planInstall,
	})
}

func (c *Code) planInstall(ctx context.Context, _ *act.Caller, params libraryParams) (act.Plan, error) {
	p, job, err := c.prepare(ctx)
	if err != nil {
		return act.Plan{}, err
	}
	library, err := checkLibrary(params.Name, p.Modules)
	if err != nil {
		return act.Plan{}, err
	}
	return act.Plan{
		Ask:        warned(replies.Ask("install.ask").Text("library", library), job),
		Unconfined: job.Unconfined,
		Run:        func(ctx context.Context) (act.Result, error) { return c.pip(ctx, p, job, library) },
	}, nil
}

// checkLibrary returns the requirement that pip is to be given.
func checkLibrary(said string, standard []string) (string, error) {
	parts := requirement.FindStringSubmatch(strings.TrimSpace(said))
	if parts == nil || archive.MatchString(parts[0]) {
		return "", act.Deny(replies.Say("install.bad_name").Text("name", strconv.Quote(said)))
	}
	name, version := parts[1], parts[2]
	module := strings.ToLower(name)
	if slices.Contains(standard, module) {
		return "", replies.Say("install.standard").Text("name", name).Err()
	}
	return cmp.Or(distributions[module], name) + version, nil
}

// pip runs from an environment of its own, so that no library that was installed before ever runs with the network.
func (c *Code) pip(ctx context.Context, p python, job sandbox.Job, library string) (act.Result, error) {
	target, err := c.own(ctx, p)
	if err != nil {
		return act.Result{}, err
	}
	installer, err := p.ensure(ctx, filepath.Join(c.Dir, "pip"+p.Version))
	if err != nil {
		return act.Result{}, err
	}
	result, err := sandbox.Run(ctx, installer.installing(job, library, p.libraries(target)))
	if err != nil {
		return act.Result{}, err
	}
	if result.Failure != nil {
		lines := strings.Split(strings.TrimSpace(result.Stderr), "\n")
		failed := replies.Say("install.failed").Text("library", library).Because(result.Failure).Text("output", lines[len(lines)-1])
		return act.Result{Outside: true}, failed.Err()
	}
	return act.Result{Reply: replies.Say("install.installed").Text("library", library)}, nil
}

// installing makes a job run this environment's pip. It takes only wheels, which run no code when they are installed.
func (e environment) installing(job sandbox.Job, library, into string) sandbox.Job {
	job.Network = true
	job.Timeout = installTime
	job.Memory = max(job.Memory, installMemory)
	job.Write = []string{into}
	for _, name := range pipSettings {
		value := os.Getenv(name)
		if value == "" {
			continue
		}
		job.Env = append(job.Env, name+"="+value)
		if strings.Contains(name, "CERT") {
			job.Read = append(job.Read, value)
		}
	}
	return e.running(job, "-m", "pip", "install", "--quiet", "--no-input", "--no-cache-dir", "--disable-pip-version-check",
		"--only-binary=:all:", "--upgrade", "--target", into, "--", library)
}
