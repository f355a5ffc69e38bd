// Package manifest reads the third-party dependencies that a project's manifests declare. It has a file for each ecosystem.
package manifest

import (
	"fmt"
	"maps"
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
	maven // and Gradle
	rubygems
	nuget
	composer
)

// A Dependency is a package that a manifest asks for directly.
type Dependency struct {
	Ecosystem Ecosystem
	Name      string // the package's own, never a local alias
	// Source is the project that its code comes from, such as github.com/owner/name, unless that is the registry.
	Source string

	Path string
	Line int
}

// A Manifest is what one file declares.
type Manifest struct {
	// Dependencies has each once, on the first line that asks for it. What it marks as the repository's own is left out.
	Dependencies []Dependency
	Includes     []Include
	// Computed are the lines at which a program gives dependencies in a way that cannot be read.
	Computed []int

	// Name is that of the package which the manifest defines, where that is needed to tell the repository's own.
	Name string
	// Workspaces are npm's globs of the folders whose packages are linked to each other.
	Workspaces []string
}

// An Include is another file that holds more of a manifest, in the same format. Its path is from the manifest's folder.
type Include struct {
	Path string
	Line int
}

func (m *Manifest) add(e Ecosystem, name string, line int) { m.addFrom(e, name, "", line) }

func (m *Manifest) addFrom(e Ecosystem, name, address string, line int) {
	if address != "" {
		address = sourceOf(address)
	}
	m.Dependencies = append(m.Dependencies, Dependency{Ecosystem: e, Name: name, Source: address, Line: line})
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

type reader func(text string) (Manifest, *data.Error)

var readers = map[Ecosystem]map[paths.ManifestKind]reader{
	npm:    {paths.PackageJSON: readPackageJSON},
	golang: {paths.GoMod: readGoMod},
	cargo:  {paths.Cargo: readCargo},
	python: {
		paths.Pyproject: readPyproject, paths.Requirements: readRequirements, paths.Pipfile: readPipfile,
		paths.SetupPy: readSetupPy, paths.SetupCfg: readSetupCfg,
	},
	maven: {
		paths.Pom: readPom, paths.VersionCatalog: readVersionCatalog,
		paths.Gradle: gradleReader(paths.Groovy), paths.GradleKotlin: gradleReader(paths.Kotlin),
	},
	rubygems: {paths.Gemfile: readGemfile},
	nuget:    {paths.MSBuild: readMSBuild, paths.MSBuildImport: readMSBuildImport},
	composer: {paths.Composer: readComposer},
}

// Kinds returns the kinds of manifest that declare the ecosystem's packages.
func (e Ecosystem) Kinds() []paths.ManifestKind { return slices.Sorted(maps.Keys(readers[e])) }

func readerOf(kind paths.ManifestKind) reader {
	for _, byKind := range readers {
		if read, ok := byKind[kind]; ok {
			return read
		}
	}
	return nil
}

// Parse reads the manifest at a path. The error is a [*SyntaxError]. A file that is no manifest declares nothing.
func Parse(path, text string) (Manifest, error) { return ParseAs(paths.Manifest(path), path, text) }

// IncludedKind returns the format of the files that a manifest includes.
func IncludedKind(manifest string) paths.ManifestKind {
	if paths.Manifest(manifest) == paths.Gemfile {
		return paths.Gemfile
	}
	return paths.Requirements
}

// ParseAs is [Parse] for a file whose name does not say what it is.
func ParseAs(kind paths.ManifestKind, path, text string) (Manifest, error) {
	read := readerOf(kind)
	if read == nil {
		return Manifest{}, nil
	}
	m, err := read(text)
	if err != nil {
		return Manifest{}, &SyntaxError{Path: path, Line: err.Line, Cause: err.Message}
	}
	slices.SortStableFunc(m.Dependencies, func(a, b Dependency) int { return a.Line - b.Line })
	seen := map[Key]bool{}
	m.Dependencies = slices.DeleteFunc(m.Dependencies, func(d Dependency) bool {
		repeated := seen[d.Key()]
		seen[d.Key()] = true
		return repeated || d.Name == ""
	})
	for i := range m.Dependencies {
		m.Dependencies[i].Path = path
	}
	return m, nil
}

// namedEntries returns the entries of a table that maps names to versions.
func namedEntries(table *data.Node) ([]*data.Node, *data.Error) {
	if entries := table.Items(); len(entries) > 0 && entries[0].Key == "" {
		return nil, entries[0].Errorf("%s must map names to versions", table.Key)
	}
	return table.Items(), nil
}

// firstText returns the text under the first of the keys that a table has.
func firstText(table *data.Node, keys ...string) string {
	for _, key := range keys {
		if value := table.At(key); value != nil {
			return value.Text
		}
	}
	return ""
}
