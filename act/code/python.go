package code

import (
	"context"
	"encoding/json"
	"os/exec"
	"time"

	"jarvis/internal/base/child"
)

// describeTime is how long a Python may take to tell about itself.
const describeTime = 10 * time.Second

// python is the machine's own Python.
type python struct {
	Program, Prefix, Version string
	Modules                  []string // of its standard library
}

const describeItself = `import json, os, sys
print(json.dumps({
    "Program": os.path.realpath(getattr(sys, "_base_executable", sys.executable)),
    "Prefix": os.path.realpath(sys.base_prefix),
    "Version": "%d.%d" % sys.version_info[:2],
    "Modules": list(getattr(sys, "stdlib_module_names", [])),
}))`

// findPython takes the one that the setting names, or else the first of the usual names that works.
func findPython(ctx context.Context, setting string) (python, error) {
	if setting != "" {
		p, err := describePython(ctx, setting)
		if err != nil {
			return python{}, replies.Say("python.wrong_setting").Text("program", setting).Err()
		}
		return p, nil
	}
	for _, name := range []string{"python3", "python", "py"} {
		if p, err := describePython(ctx, name); err == nil {
			return p, nil
		}
	}
	return python{}, replies.Say("python.missing").Err()
}

// describePython asks a program about itself, which sees through launchers and version managers' shims.
func describePython(ctx context.Context, program string) (python, error) {
	ctx, cancel := context.WithTimeout(ctx, describeTime)
	defer cancel()
	out, err := child.Output(ctx, exec.Command(program, "-I", "-S", "-c", describeItself))
	if err != nil {
		return python{}, err
	}
	var p python
	err = json.Unmarshal(out, &p)
	return p, err
}
