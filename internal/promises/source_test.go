package promises

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
)

const module = "jarvis"

// compiled imports what this system's build has compiled. All the trees share one, since reading the large libraries takes long.
type compiled struct {
	mu       sync.Mutex
	importer types.Importer
}

// Import implements types.Importer.
func (c *compiled) Import(library string) (*types.Package, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.importer.Import(library)
}

var compiledLibraries = sync.OnceValues(func() (*compiled, error) {
	const imports = `{{range .Imports}}{{println .}}{{end}}`
	listed, err := exec.Command("go", "-C", checkout, "list", "-e", "-f", imports, "./...").Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	libraries := slices.DeleteFunc(strings.Fields(string(listed)), func(name string) bool { return name == "C" || isOurs(name) })
	list := []string{"-C", checkout, "list", "-e", "-export", "-f", "{{.ImportPath}}={{.Export}}"}
	exported, err := exec.Command("go", append(list, libraries...)...).Output()
	if err != nil {
		return nil, fmt.Errorf("go list -export: %w", err)
	}
	files := map[string]string{}
	for line := range strings.Lines(string(exported)) {
		library, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		files[library] = file
	}
	open := func(library string) (io.ReadCloser, error) { return os.Open(files[library]) }
	return &compiled{importer: importer.ForCompiler(token.NewFileSet(), "gc", open)}, nil
})

func isOurs(importPath string) bool { return strings.HasPrefix(importPath, module+"/") }

// tree is one version of the source, as one system compiles it. Only declarations are read, so neither a C compiler nor the other
// system's libraries are needed; a type of theirs is left unknown.
type tree struct {
	t         *testing.T
	files     fs.FS
	system    build.Context
	positions *token.FileSet
	libraries types.Importer
	loaded    map[string]*types.Package
}

func readTree(t *testing.T, files fs.FS, system string) *tree {
	libraries, err := compiledLibraries()
	if err != nil {
		t.Skipf("this test needs the go command: %v", err)
	}
	tr := &tree{
		t: t, files: files, system: build.Default, positions: token.NewFileSet(), libraries: libraries,
		loaded: map[string]*types.Package{},
	}
	tr.system.GOOS = system
	tr.system.CgoEnabled = true
	tr.system.JoinPath = path.Join
	tr.system.OpenFile = func(name string) (io.ReadCloser, error) { return files.Open(name) }
	return tr
}

// Import implements types.Importer.
func (tr *tree) Import(importPath string) (*types.Package, error) {
	if !isOurs(importPath) {
		return tr.libraries.Import(importPath)
	}
	if loaded := tr.load(strings.TrimPrefix(importPath, module+"/")); loaded != nil {
		return loaded, nil
	}
	return nil, fs.ErrNotExist
}

// load returns the package in a folder, or nil if there is none. All get the module's path for their own: apidiff knows a type of
// another package by its path and name, and a type may move under internal/ or leave an alias behind.
func (tr *tree) load(folder string) *types.Package {
	if loaded, seen := tr.loaded[folder]; seen {
		return loaded
	}
	tr.loaded[folder] = nil
	files := tr.parse(folder)
	if len(files) == 0 {
		return nil
	}
	checker := types.Config{Importer: tr, IgnoreFuncBodies: true, FakeImportC: true, Error: func(error) {}}
	tr.loaded[folder], _ = checker.Check(module, tr.positions, files, nil) // the compiler reports what is wrong
	return tr.loaded[folder]
}

func (tr *tree) parse(folder string) []*ast.File {
	names, err := fs.Glob(tr.files, folder+"/*.go")
	must(tr.t, err)
	var files []*ast.File
	for _, name := range names {
		matches, err := tr.system.MatchFile(path.Split(name))
		must(tr.t, err)
		if !matches || strings.HasSuffix(name, "_test.go") {
			continue
		}
		text, err := fs.ReadFile(tr.files, name)
		must(tr.t, err)
		file, err := parser.ParseFile(tr.positions, name, text, parser.SkipObjectResolution)
		must(tr.t, err)
		files = append(files, file)
	}
	return files
}

// publicFolders lists the packages that another module can import.
func (tr *tree) publicFolders() []string {
	var folders []string
	must(tr.t, fs.WalkDir(tr.files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if entry.Name() == "internal" || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if loaded := tr.load(name); loaded != nil && loaded.Name() != "main" {
			folders = append(folders, name)
		}
		return nil
	}))
	return folders
}
