package guardrail

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/manifest"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A manifestEdit is a changed manifest on both sides of the change.
type manifestEdit struct {
	path            string // at the head; empty if it is gone
	before, after   manifestVersion
	malformedBefore *manifest.SyntaxError
}

// A manifestVersion is a manifest, with the files that it includes and that are no manifests by their own names.
type manifestVersion struct {
	text     string
	deps     []manifest.Dependency
	included []string
	// computedAt is the first place that could not be read, as "path:line", and logic all that may decide what it computes.
	computedAt string
	logic      []string
}

// edits returns the changed manifests that can be read, and the worst failure.
func (d *Dependencies) edits(c *change.Change) (edits []manifestEdit, err error) {
	includers, err := d.includers(c)
	for _, file := range slices.Concat(c.Files, includers) {
		var e manifestEdit
		var errBefore, errAfter error
		if d.reads(file.PathAfter()) {
			e.path = file.Path
			e.after, errAfter = readManifest(c.After, file.Path)
		} else if d.cannotRead(file.PathAfter()) && (file.Status != change.Renamed || file.Edited) {
			err = worseError(err, blindError("Gatepost cannot read the dependencies in "+report.Code(file.Path)))
		}
		if old := file.PathBefore(); d.reads(old) || e.path != "" && d.Manifests != nil && paths.IsManifest(old) {
			e.before, errBefore = readManifest(c.Before, old)
		}
		if errors.As(errBefore, &e.malformedBefore) || errors.Is(errBefore, change.ErrNotFile) {
			errBefore = nil
		}
		if failure := cmp.Or(errAfter, errBefore); failure != nil {
			err = worseError(err, failure)
		} else if e.path != "" || e.before.deps != nil {
			edits = append(edits, e)
		}
	}
	return edits, err
}

// includers returns the unchanged manifests that include a changed file, as if they were modified. It looks for them only
// if a changed file gains a line that reads as a dependency.
func (d *Dependencies) includers(c *change.Change) (includers []change.File, err error) {
	changed, suspects := map[string]bool{}, map[string]bool{}
	for _, f := range c.Files {
		changed[f.Path] = true
		if f.Status != change.Deleted && !paths.IsManifest(f.Path) && mayGainDependency(c, f) {
			suspects[f.Path] = true
		}
	}
	if len(suspects) == 0 {
		return nil, nil
	}
	names, err := c.After.List()
	for _, name := range names {
		kind := paths.Manifest(name)
		if changed[name] || !slices.Contains(includingKinds, kind) || !d.covers(name) {
			continue
		}
		v, failure := readManifest(c.After, name)
		if slices.ContainsFunc(v.included, func(file string) bool { return suspects[file] }) {
			includers = append(includers, change.File{Path: name, Status: change.Modified})
		} else if !isManifestsOwnFault(failure) {
			err = cmp.Or(err, failure) // that an unchanged manifest is malformed is not this change's fault
		}
	}
	return includers, err
}

// isManifestsOwnFault tells a manifest that is malformed or no file from one that could not be fetched.
func isManifestsOwnFault(err error) bool {
	_, malformed := errors.AsType[*manifest.SyntaxError](err)
	return malformed || errors.Is(err, change.ErrNotFile)
}

var includingKinds = []paths.ManifestKind{paths.Requirements, paths.Pyproject, paths.SetupCfg, paths.Gemfile}

// mayGainDependency reports whether a file would gain a dependency if a manifest included it.
func mayGainDependency(c *change.Change, f change.File) bool {
	kind := paths.Requirements
	if strings.Contains(strings.ToLower(f.Path), "gemfile") && !paths.IsLock(f.Path) {
		kind = paths.Gemfile
	} else if !paths.MayHoldRequirements(f.Path) {
		return false
	}
	hunks, err := c.Lines.Hunks(f)
	for line := range hunks.Added() {
		if m, _ := manifest.ParseAs(kind, f.Path, line.Text); m.Dependencies != nil || m.Includes != nil {
			return true
		}
	}
	return err != nil
}

const maxManifestSize = 4 * change.MiB

func readManifest(tree change.Tree, file string) (v manifestVersion, err error) {
	err = v.read(tree, file, paths.Manifest(file))
	return v, err
}

func (v *manifestVersion) read(tree change.Tree, file string, kind paths.ManifestKind) error {
	data, err := change.ReadFile(tree, file, maxManifestSize)
	if err != nil {
		return err
	}
	content := text.Decode(data)
	m, err := manifest.ParseAs(kind, file, content)
	v.text, v.deps = v.text+content, append(v.deps, m.Dependencies...)
	if m.Computed != nil {
		v.computedAt, v.logic = cmp.Or(v.computedAt, fmt.Sprint(file, ":", m.Computed[0])), append(v.logic, m.Logic(content)...)
	}
	for _, include := range m.Includes {
		name := path.Join(path.Dir(file), include.Path)
		isRemote := strings.Contains(include.Path, "://")
		if paths.IsManifest(name) && !paths.IsForeign(path.Dir(name)) && !isRemote || slices.Contains(v.included, name) {
			continue // it is judged by itself
		}
		v.included = append(v.included, name)
		if failure := v.read(tree, name, manifest.IncludedKind(file)); errors.Is(failure, fs.ErrNotExist) {
			v.computedAt, v.logic = cmp.Or(v.computedAt, fmt.Sprint(file, ":", include.Line)), append(v.logic, include.Path)
		} else {
			err = cmp.Or(err, failure)
		}
	}
	return err
}

// unread returns why the edit may add a dependency that was not seen, or nil.
func (e manifestEdit) unread() error {
	if e.after.computedAt == "" || slices.Equal(e.before.logic, e.after.logic) {
		return nil
	}
	return blindError(report.Code(e.after.computedAt) + " gives dependencies in a way that Gatepost cannot read, " +
		"and this change may alter them")
}

// A gain is a dependency that a manifest did not have.
type gain struct {
	manifest.Dependency
	// isRedirected reports that it had the name, for code from elsewhere.
	isRedirected bool
}

// gained returns the new dependencies. If the old manifest is malformed, any name in its text counts as old, so that a
// change can repair it.
func (e manifestEdit) gained() (gains []gain) {
	known, mentioned := manifest.Set{}, manifest.MentionsIn("")
	if known.Add(e.before.deps...); e.malformedBefore != nil {
		mentioned = manifest.MentionsIn(e.before.text)
	}
	reported := manifest.Set{}
	for _, dep := range e.after.deps {
		if !known[dep.Key()] && !mentioned.Name(dep) && !reported[dep.Package()] {
			gains = append(gains, gain{dep, known[dep.Package()]})
			reported.Add(dep)
		}
	}
	return gains
}

func (e manifestEdit) lost() []manifest.Dependency {
	kept := manifest.Set{}
	kept.Add(e.after.deps...)
	return slices.DeleteFunc(slices.Clone(e.before.deps), func(dep manifest.Dependency) bool { return kept[dep.Key()] })
}

func (e manifestEdit) repairWarning() report.Finding {
	return report.Finding{
		Severity: report.Warning,
		Path:     e.path,
		Message: fmt.Sprintf("the manifest was malformed before this change (line %d: %s), "+
			"so any name in its old text counts as an existing dependency", e.malformedBefore.Line, e.malformedBefore.Cause),
		Hint: "check its dependencies by eye",
	}
}
