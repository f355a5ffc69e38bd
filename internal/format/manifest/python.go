package manifest

import (
	"slices"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

func readPyproject(text string) (m Manifest, fault *data.Error) {
	root, fault := data.ParseTOML(text)
	if fault != nil {
		return m, fault
	}
	tool := root.At("tool")
	for _, list := range requirementLists(root) {
		if list != nil && list.Kind == data.String && list.Text != "" {
			return m, list.Errorf("%s must be a list of requirements", list.Key)
		}
		for _, item := range list.Items() {
			if item.Key != "" {
				m.addPythonEntry(item)
			} else if fault = m.addRequirement(item.Text, item.Line); fault != nil {
				return m, fault
			}
		}
	}
	for _, override := range tool.At("uv", "override-dependencies").Items() { // one without an address only pins a version
		if name, address, _ := parseRequirement(override.Text); address != "" {
			m.addFrom(python, name, address, override.Line)
		}
	}
	dynamic := tool.At("setuptools", "dynamic")
	for _, list := range append([]*data.Node{dynamic.At("dependencies")}, dynamic.At("optional-dependencies").Items()...) {
		for _, file := range append([]*data.Node{list.At("file")}, list.At("file").Items()...) {
			if file != nil && file.Text != "" {
				m.Includes = append(m.Includes, Include{file.Text, file.Line})
			}
		}
	}

	// Its extras may require the project itself, and uv's sources say which packages are in the same repository.
	own := Set{}
	own.Add(Dependency{Ecosystem: python, Name: firstText(root.At("project"), "name")})
	for _, entry := range tool.At("uv", "sources").Items() {
		for _, source := range append([]*data.Node{entry}, entry.Items()...) { // there may be one for each platform
			if source.At("path") != nil || source.At("workspace") != nil {
				own.Add(Dependency{Ecosystem: python, Name: entry.Key})
			} else if address := firstText(source, "git", "url"); address != "" {
				m.addFrom(python, entry.Key, address, entry.Line)
			}
		}
	}
	m.Dependencies = slices.DeleteFunc(m.Dependencies, func(d Dependency) bool { return own[d.Key()] })
	return m, nil
}

// requirementLists returns the lists of requirements in a pyproject.toml, and the tables that map names to versions.
func requirementLists(root *data.Node) []*data.Node {
	tool := root.At("tool")
	lists := slices.Concat(
		[]*data.Node{
			root.At("project", "dependencies"), root.At("build-system", "requires"),
			tool.At("uv", "dev-dependencies"), tool.At("rye", "dev-dependencies"), tool.At("poetry", "dev-dependencies"),
		},
		root.At("project", "optional-dependencies").Items(), root.At("dependency-groups").Items(), tool.At("pdm", "dev-dependencies").Items(),
	)
	// These tools have the same tables again for each group, environment, feature, platform or hook.
	for _, name := range []string{"poetry", "hatch", "pixi"} {
		lists = append(lists, tablesOfDependencies(tool.At(name))...)
	}
	return lists
}

var dependencyKeys = []string{
	"dependencies", "extra-dependencies", "pypi-dependencies", "host-dependencies", "build-dependencies", "run-dependencies", "requires",
}

func tablesOfDependencies(n *data.Node) (tables []*data.Node) {
	for _, item := range n.Items() {
		switch {
		case item.Key == "overrides" || item.Key == "scripts" || item.Key == "tasks" || item.Key == "extras":
		case slices.Contains(dependencyKeys, item.Key) && item.Items() != nil:
			tables = append(tables, item)
		default:
			tables = append(tables, tablesOfDependencies(item)...)
		}
	}
	return tables
}

// addPythonEntry adds an entry of a table such as Poetry's, Pixi's or Pipenv's.
func (m *Manifest) addPythonEntry(entry *data.Node) {
	choices := []*data.Node{entry}
	if entry.Kind == data.List { // one for each version of Python
		choices = entry.Items()
	}
	for _, choice := range choices {
		if address := firstText(choice, "git", "url", "file"); entry.Key != "python" && choice.At("path") == nil && !isLocal(address) {
			m.addFrom(python, entry.Key, address, entry.Line)
		}
	}
}

func readPipfile(text string) (m Manifest, fault *data.Error) {
	root, fault := data.ParseTOML(text)
	if fault != nil {
		return m, fault
	}
	for _, table := range root.Items() {
		if slices.Contains([]string{"source", "requires", "scripts", "pipenv"}, table.Key) { // any other is a category of packages
			continue
		}
		entries, fault := namedEntries(table)
		if fault != nil {
			return m, fault
		}
		for _, entry := range entries {
			m.addPythonEntry(entry)
		}
	}
	return m, nil
}
