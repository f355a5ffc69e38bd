package manifest

import (
	"slices"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

func readPyproject(text string) ([]Dependency, *SyntaxError) {
	root, fault := data.ParseTOML(text)
	if fault != nil {
		return nil, &SyntaxError{Line: fault.Line, Cause: fault.Message}
	}
	deps := poetryDependencies(root.At("tool", "poetry"))
	var err *SyntaxError
	for _, list := range requirementLists(root) {
		if list != nil && list.Kind == data.String && list.Text != "" {
			return nil, &SyntaxError{Line: list.Line, Cause: list.Key + " must be a list of requirements"}
		}
		for _, item := range list.Items() {
			if item.Key != "" { // a table of names, as Poetry has
				deps = append(deps, Dependency{python, item.Key, item.Line})
			} else if deps, err = appendRequirement(deps, item.Text, item.Line); err != nil {
				return nil, err
			}
		}
	}
	own := ownPackages(root)
	return slices.DeleteFunc(deps, func(d Dependency) bool { return slices.ContainsFunc(own, d.Same) }), nil
}

func requirementLists(root *data.Node) []*data.Node {
	return slices.Concat(
		[]*data.Node{
			root.At("project", "dependencies"),
			root.At("build-system", "requires"),
			root.At("tool", "uv", "dev-dependencies"),
		},
		root.At("project", "optional-dependencies").Items(),
		root.At("dependency-groups").Items(),
		root.At("tool", "pdm", "dev-dependencies").Items(),
	)
}

func poetryDependencies(poetry *data.Node) []Dependency {
	entries := slices.Concat(poetry.At("dependencies").Items(), poetry.At("dev-dependencies").Items())
	for _, group := range poetry.At("group").Items() {
		entries = append(entries, group.At("dependencies").Items()...)
	}
	var deps []Dependency
	for _, entry := range entries {
		if entry.Key != "python" && entry.At("path") == nil {
			deps = append(deps, Dependency{python, entry.Key, entry.Line})
		}
	}
	return deps
}

// ownPackages returns the project, which its extras may require, and what uv
// takes from the same repository.
func ownPackages(root *data.Node) []Dependency {
	var own []Dependency
	if name := root.At("project", "name"); name != nil {
		own = append(own, Dependency{Ecosystem: python, Name: name.Text})
	}
	for _, source := range root.At("tool", "uv", "sources").Items() {
		if source.At("path") != nil || source.At("workspace") != nil {
			own = append(own, Dependency{Ecosystem: python, Name: source.Key})
		}
	}
	return own
}
