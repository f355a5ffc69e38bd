// Package manifest reads the third-party dependencies that package.json, go.mod,
// Cargo.toml, pyproject.toml and pip's requirements files declare.
package manifest

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// An Ecosystem is a package manager's namespace.
type Ecosystem int

const (
	npm Ecosystem = iota
	golang
	cargo
	python
)

// A Dependency is a package that a manifest asks for directly.
type Dependency struct {
	Ecosystem Ecosystem
	Name      string // the package's own, never a local alias
	Line      int
}

// A SyntaxError reports a manifest that cannot be parsed.
type SyntaxError struct {
	Path  string
	Line  int
	Cause string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s:%d: %s; correct the manifest so that its dependencies can be read", e.Path, e.Line, e.Cause)
}

var readers = map[string]func(text string) ([]Dependency, *data.Error){
	paths.PackageJSON: readPackageJSON, paths.GoMod: readGoMod, paths.Cargo: readCargo,
	paths.Pyproject: readPyproject, paths.Requirements: readRequirements,
}

// Parse returns each dependency of the manifest at path once, on the first line
// that asks for it. Packages of the same repository are left out. The error is a
// [*SyntaxError]. A file that is no manifest has no dependencies.
func Parse(path, text string) ([]Dependency, error) {
	read := readers[paths.Manifest(path)]
	if read == nil {
		return nil, nil
	}
	deps, err := read(text)
	if err != nil {
		return nil, &SyntaxError{Path: path, Line: err.Line, Cause: err.Message}
	}
	slices.SortStableFunc(deps, func(a, b Dependency) int { return a.Line - b.Line })
	seen := map[string]bool{}
	return slices.DeleteFunc(deps, func(d Dependency) bool {
		name := d.Ecosystem.canonical(d.Name)
		repeated := seen[name]
		seen[name] = true
		return repeated
	}), nil
}
