package promises

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/types"
	"io/fs"
	"path"
	"reflect"
	"regexp"
	"strings"
)

// This file reads from a release's source what its program cannot list.

var (
	routePattern = regexp.MustCompile(`\.Handle(?:Func)?\("([A-Z]+ /[^"]*)"`)
	eventPattern = regexp.MustCompile(`"(\w+)": +reflect\.TypeFor\[(\w+)\]`)
)

type match struct {
	folder string
	groups []string
}

// search finds a pattern in the Go files, tests aside, whose folder has a name.
func (tr *tree) search(folderName string, pattern *regexp.Regexp) []match {
	var found []match
	must(tr.t, fs.WalkDir(tr.files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Base(path.Dir(name)) != folderName || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(tr.files, name)
		for _, groups := range pattern.FindAllStringSubmatch(string(text), -1) {
			found = append(found, match{folder: path.Dir(name), groups: groups})
		}
		return err
	}))
	return found
}

func (tr *tree) routes() []string {
	var routes []string
	for _, m := range tr.search("webui", routePattern) {
		routes = append(routes, m.groups[1])
	}
	return routes
}

// events gives one of each type, with every field filled.
func (tr *tree) events() []json.RawMessage {
	var events []json.RawMessage
	for _, m := range tr.search("event", eventPattern) {
		body := tr.load(m.folder).Scope().Lookup(m.groups[2]).Type().Underlying().(*types.Struct)
		header := []string{fmt.Sprintf(`"type":%q,"turn":1,"time":"2026-01-02T03:04:05Z"`, m.groups[1])}
		events = append(events, json.RawMessage("{"+strings.Join(append(header, sampleFields(body)...), ",")+"}"))
	}
	return events
}

func sampleFields(body *types.Struct) []string {
	var fields []string
	for i := range body.NumFields() {
		name, _, _ := strings.Cut(reflect.StructTag(body.Tag(i)).Get("json"), ",")
		if name != "" && name != "-" {
			fields = append(fields, fmt.Sprintf("%q:%s", name, sample(body.Field(i).Type())))
		}
	}
	return fields
}

func sample(kind types.Type) string {
	switch plain := kind.Underlying().(type) {
	case *types.Struct:
		return "{" + strings.Join(sampleFields(plain), ",") + "}"
	case *types.Slice:
		if plain.Elem().String() == "byte" { // a json.RawMessage
			return `{"x":1}`
		}
		return "[" + sample(plain.Elem()) + "]"
	case *types.Basic:
		if plain.Info()&types.IsNumeric != 0 {
			return "1"
		}
		if plain.Info()&types.IsBoolean != 0 {
			return "true"
		}
	}
	return `"text"`
}

// otherParameterNames gives each tool's Renamed, by the tool's name.
func (tr *tree) otherParameterNames() map[string]map[string]string {
	byTool := map[string]map[string]string{}
	for _, folder := range tr.publicFolders() {
		for _, file := range tr.parse(folder) {
			for node := range ast.Preorder(file) {
				spec := fieldsOf(node)
				for other, own := range fieldsOf(spec["Renamed"]) {
					tool := text(spec["Name"])
					if byTool[tool] == nil {
						byTool[tool] = map[string]string{}
					}
					byTool[tool][other] = text(own)
				}
			}
		}
	}
	return byTool
}

// fieldsOf gives the values of a keyed literal, and nothing for any other node.
func fieldsOf(node ast.Node) map[string]ast.Expr {
	literal, isLiteral := node.(*ast.CompositeLit)
	if !isLiteral {
		return nil
	}
	fields := map[string]ast.Expr{}
	for _, element := range literal.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); keyed {
			fields[text(pair.Key)] = pair.Value
		}
	}
	return fields
}

func text(e ast.Expr) string { return strings.Trim(types.ExprString(e), `"`) }
