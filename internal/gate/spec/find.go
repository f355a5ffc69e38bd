package spec

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// Find returns the specs under a folder ("." is the root). If settings and detection select none, it returns every
// Markdown file there except READMEs, templates and companions.
func (g Checker) Find(tree change.Tree, folder string) ([]string, error) {
	names, err := tree.List()
	if err != nil {
		return nil, fmt.Errorf("cannot look for specs in %s: %w", folder, err)
	}
	g = g.forOneRun()
	prefix := strings.TrimPrefix(path.Clean(folder)+"/", "./")
	repo := newRepository(tree, nil, nil)
	var specs, others []string
	for _, name := range withPrefix(names, prefix) {
		switch d, isSpec, err := g.classify(name); {
		case err != nil:
			return nil, err
		case isSpec && d.keyed && g.Paths == nil:
			// Judging a file that cannot be loaded reports why.
			if s, err := (specContext{dialect: d, repo: repo, settings: &g.Gate}).load(Draft{Path: name}); err != nil || !s.isNoteOnAStory() {
				specs = append(specs, name)
			}
		case isSpec:
			specs = append(specs, name)
		case isMarkdown(name) && !isPlainNonSpec(name[len(prefix):]) && !g.Except.Match(name):
			others = append(others, name)
		}
	}
	if len(specs) == 0 {
		return others, nil
	}
	return specs, nil
}

// DialectsIn returns the dialects of the specs among a tree's files, including dialects that a policy must ask for.
func DialectsIn(tree change.Tree, names []string) (found []DialectName) {
	g := Checker{Gate: Gate{Dialect: "rfc"}, Env: gate.Env{Policy: tree}}.forOneRun()
	for _, name := range names {
		if d, isSpec, _ := g.detect(name); isSpec && !slices.Contains(found, d.name) {
			found = append(found, d.name)
		}
	}
	return found
}

// withPrefix returns the sorted names that start with prefix.
func withPrefix(names []string, prefix string) []string {
	start, _ := slices.BinarySearch(names, prefix)
	end := start
	for end < len(names) && strings.HasPrefix(names[end], prefix) {
		end++
	}
	return names[start:end]
}

// A subject is a spec to judge.
type subject struct {
	Draft
	basePath string // its path at the merge base, or "" if it was not a spec there
}

// changedSpecs returns the specs that a change adds, edits or renames, and those whose fragments, companions or
// links' targets it changes. Files that cannot be classified are included, so that judging them reports the error.
func (g Checker) changedSpecs(c *change.Change) ([]subject, error) {
	var subjects []subject
	seen := set{}
	for _, f := range c.Files {
		if _, isSpec, err := g.classify(f.Path); f.Status != change.Deleted && (isSpec || err != nil) {
			s := subject{Draft: Draft{Path: f.Path}}
			if _, was, _ := g.classify(f.PathBefore()); was {
				s.basePath = f.PathBefore()
			}
			subjects, seen[f.Path] = append(subjects, s), true
		}
	}
	for _, f := range c.Files {
		for _, parent := range slices.Concat(parentSpecs(f.Path), parentSpecs(f.OldPath)) {
			if _, isSpec, _ := g.classify(parent); !isSpec || seen[parent] {
				continue
			}
			seen[parent] = true
			if _, err := c.After.Stat(parent); !errors.Is(err, fs.ErrNotExist) {
				subjects = append(subjects, subject{Draft{Path: parent}, parent})
			}
		}
	}
	isSpec := func(name string) bool { _, is, _ := g.classify(name); return is }
	linked, err := c.ThroughLinks(func(name string) bool { return !seen[name] && textExtensions[strings.ToLower(path.Ext(name))] }, isSpec)
	for _, name := range linked {
		if !seen[name] {
			subjects, seen[name] = append(subjects, subject{Draft{Path: name}, name}), true
		}
	}
	slices.SortFunc(subjects, func(a, b subject) int { return cmp.Compare(a.Path, b.Path) })
	return subjects, err
}

// parentSpecs returns the possible paths of a spec that has name as a fragment, a companion or its settings.
func parentSpecs(name string) []string {
	var specs []string
	for i := range dialects {
		d := &dialects[i]
		if d.companions == nil {
			continue
		}
		if _, _, ok := paths.Cut(name, d.folder); !ok {
			continue
		}
		parts := slices.Concat(d.fragments, d.companions, []string{d.noCriteria.file})
		for _, at := range indexes(name, "/") {
			if matchesAny(parts, strings.ToLower(name[at+1:])) {
				for _, glob := range d.specs {
					specs = append(specs, path.Join(name[:at], path.Base(glob)))
				}
			}
		}
	}
	return specs
}
