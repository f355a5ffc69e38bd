package guardrail

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/manifest"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// treeManifests are all the manifests of a tree. Each is read when it is first needed.
type treeManifests struct {
	tree      change.Tree
	byKind    func() (map[paths.ManifestKind][]string, error)
	manifests *lazy.Map[string, manifest.Manifest]
	used      *lazy.Map[manifest.Ecosystem, manifest.Set]
}

func manifestsOf(tree change.Tree) treeManifests {
	return treeManifests{tree, sync.OnceValues(func() (map[paths.ManifestKind][]string, error) {
		names, err := tree.List()
		byKind := map[paths.ManifestKind][]string{}
		for _, name := range names {
			if kind := paths.Manifest(name); kind != "" && !paths.IsForeign(path.Dir(name)) {
				byKind[kind] = append(byKind[kind], name)
			}
		}
		return byKind, err
	}), new(lazy.Map[string, manifest.Manifest]), new(lazy.Map[manifest.Ecosystem, manifest.Set])}
}

// read returns a manifest. One that is absent or malformed defines nothing.
func (t treeManifests) read(name string) (manifest.Manifest, error) {
	return t.manifests.Get(name, func() (manifest.Manifest, error) {
		data, err := change.ReadFile(t.tree, name, maxManifestSize)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, change.ErrNotFile) {
			err = nil
		}
		m, _ := manifest.Parse(name, text.Decode(data))
		return m, err
	})
}

// use reports whether any of the manifests asks for the same code as dep.
func (t treeManifests) use(dep manifest.Dependency) (bool, error) {
	used, err := t.used.Get(dep.Ecosystem, func() (manifest.Set, error) {
		used := manifest.Set{}
		byKind, err := t.byKind()
		for _, kind := range dep.Ecosystem.Kinds() {
			for _, name := range byKind[kind] {
				v, failure := readManifest(t.tree, name)
				if used.Add(v.deps...); !isManifestsOwnFault(failure) {
					err = cmp.Or(err, failure)
				}
			}
		}
		return used, err
	})
	if used[dep.Key()] {
		return true, nil
	}
	return false, err
}

// define reports whether a dependency of a manifest is one of the repository's own packages, which npm's workspaces and
// the modules of Go, Maven, Composer and Bundler name like any other.
func (t treeManifests) define(dep manifest.Dependency, in string) (bool, error) {
	kind := paths.Manifest(in)
	switch {
	case dep.Source != "":
		return false, nil
	case kind == paths.Gemfile:
		byKind, err := t.byKind()
		return slices.ContainsFunc(byKind[kind], func(name string) bool { return path.Base(name) == dep.Name+".gemspec" }), err
	case !slices.Contains([]paths.ManifestKind{paths.PackageJSON, paths.GoMod, paths.Pom, paths.Composer}, kind):
		return false, nil
	}
	user, err := t.read(in)
	if err != nil {
		return false, err
	}
	isLinked := func(string) bool { return true }
	if kind == paths.PackageJSON {
		if isLinked, err = t.workspaceOf(in); isLinked == nil {
			return false, err
		}
	}
	byKind, err := t.byKind()
	for _, name := range byKind[kind] {
		// Reading every manifest would cost a request each. A sibling has its name on its folder, or shares its user's family.
		folder := path.Base(path.Dir(name))
		if !strings.HasSuffix(dep.Name, folder) && (family(dep.Name) == "" || family(dep.Name) != family(user.Name)) || !isLinked(name) {
			continue
		}
		if m, err := t.read(name); err != nil || m.Name == dep.Name {
			return err == nil, err
		}
	}
	return false, err
}

// family returns an npm scope, a Composer vendor, a Maven group, or a Go module's host and owner.
func family(name string) string {
	if group, _, isArtifact := strings.Cut(name, ":"); isArtifact {
		return group
	}
	parts := strings.Split(name, "/")
	return strings.Join(parts[:min(2, len(parts)-1)], "/")
}

// workspaceOf returns a test of whether a package.json is in the same workspace as this one, or nil if that is in none.
func (t treeManifests) workspaceOf(member string) (func(string) bool, error) {
	for root := path.Dir(member); ; root = path.Dir(root) {
		m, err := t.read(path.Join(root, string(paths.PackageJSON)))
		if m.Workspaces != nil {
			return func(name string) bool {
				matches := func(glob string) bool { return doublestar.MatchUnvalidated(path.Join(root, glob), path.Dir(name)) }
				excludes := func(glob string) bool { return strings.HasPrefix(glob, "!") && matches(glob[1:]) }
				return slices.ContainsFunc(m.Workspaces, matches) && !slices.ContainsFunc(m.Workspaces, excludes)
			}, nil
		}
		if err != nil || root == "." {
			return nil, err
		}
	}
}
