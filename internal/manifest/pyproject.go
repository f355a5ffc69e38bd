package manifest

import "slices"

func readPyproject(text string) ([]Dependency, *SyntaxError) {
	root, err := parseTOML(text)
	if err != nil {
		return nil, err
	}
	deps := poetryDependencies(root.at("tool", "poetry"))
	for _, list := range requirementLists(root) {
		if list != nil && list.text != "" {
			return nil, &SyntaxError{Line: list.line, Cause: list.key + " must be a list of requirements"}
		}
		for _, item := range list.items() {
			if item.key != "" { // a table of names, as Poetry has
				deps = append(deps, Dependency{python, item.key, item.line})
			} else if deps, err = appendRequirement(deps, item.text, item.line); err != nil {
				return nil, err
			}
		}
	}
	own := ownPackages(root)
	return slices.DeleteFunc(deps, func(d Dependency) bool { return slices.ContainsFunc(own, d.Same) }), nil
}

func requirementLists(root *node) []*node {
	return slices.Concat(
		[]*node{
			root.at("project", "dependencies"),
			root.at("build-system", "requires"),
			root.at("tool", "uv", "dev-dependencies"),
		},
		root.at("project", "optional-dependencies").items(),
		root.at("dependency-groups").items(),
		root.at("tool", "pdm", "dev-dependencies").items(),
	)
}

func poetryDependencies(poetry *node) []Dependency {
	entries := slices.Concat(poetry.at("dependencies").items(), poetry.at("dev-dependencies").items())
	for _, group := range poetry.at("group").items() {
		entries = append(entries, group.at("dependencies").items()...)
	}
	var deps []Dependency
	for _, entry := range entries {
		if entry.key != "python" && entry.at("path") == nil {
			deps = append(deps, Dependency{python, entry.key, entry.line})
		}
	}
	return deps
}

// ownPackages returns the project, which its extras may require, and what uv
// takes from the same repository.
func ownPackages(root *node) []Dependency {
	var own []Dependency
	if name := root.at("project", "name"); name != nil {
		own = append(own, Dependency{Ecosystem: python, Name: name.text})
	}
	for _, source := range root.at("tool", "uv", "sources").items() {
		if source.at("path") != nil || source.at("workspace") != nil {
			own = append(own, Dependency{Ecosystem: python, Name: source.key})
		}
	}
	return own
}
