package guardrail

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/manifest"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Dependencies fails when a manifest gains a dependency without approval.
type Dependencies struct {
	Manifests change.Patterns `yaml:"manifests,omitempty,flow"` // Patterns of the manifests to read. The default is all.
	Allow     []string        `yaml:"allow,omitempty,flow"`     // Names that need no approval. A * stands for any text.
	Approval  Approval        `yaml:"approval,omitempty"`       // Whether naming it in the task description is enough (the default).
}

// An Approval says what a new dependency needs in order to pass.
type Approval string

// By default it is enough that the task description names the dependency.
const (
	ApprovalByName   Approval = "named"
	ApprovalByWaiver Approval = "waiver"
)

// Choices lists the approvals.
func (Approval) Choices() []string { return []string{string(ApprovalByName), string(ApprovalByWaiver)} }

// Validate refuses a check that would read no manifest.
func (d *Dependencies) Validate() error {
	if d.Manifests != nil && len(d.Manifests) == 0 {
		return errors.New(`"manifests" is empty; list some, or leave it out to read all`)
	}
	for _, p := range d.Manifests {
		if name := p.String(); !strings.ContainsAny(path.Base(name), "*?[{}") && isOtherManifest(name) {
			return fmt.Errorf("%q cannot be read; the kinds are package.json, go.mod, Cargo.toml, pyproject.toml and requirements*.txt", name)
		}
	}
	return nil
}

// isOtherManifest reports whether name looks like a file, not a folder, and is no manifest that can be read.
func isOtherManifest(name string) bool {
	return !paths.IsManifest(name) && (path.Ext(name) != "" || strings.HasSuffix(name, "file"))
}

func (d *Dependencies) Reading() string {
	reading := "no manifest"
	if d.Manifests != nil {
		reading += " matching " + alternatives(d.Manifests)
	}
	reading += " may gain a dependency"
	if len(d.Allow) > 0 {
		reading += " other than " + alternatives(d.Allow)
	}
	if d.Approval == ApprovalByWaiver {
		return reading + " without a waiver"
	}
	return reading + " that the task description does not name"
}

var htmlComment = lazy.Regexp(`(?s)<!--.*?(?:-->|$)`)

func (d *Dependencies) Decide(c *change.Change) ([]report.Finding, error) {
	if c.Predicted {
		return unnamedInstalls(c.Tasks), nil
	}
	edits, err := d.edits(c)
	// What one manifest loses and another gains has only moved.
	var moved []manifest.Dependency
	for _, e := range edits {
		moved = append(moved, without(e.before.deps, e.after.deps)...)
	}
	// Reviewers do not see a comment, so it approves nothing.
	description := htmlComment().ReplaceAllString(c.Texts[change.TaskText], " ")
	var findings []report.Finding
	for _, e := range edits {
		if e.malformedBefore != nil && e.path != "" {
			findings = append(findings, e.repairWarning())
		}
		for _, dep := range without(e.gained(), moved) {
			if !slices.ContainsFunc(d.Allow, dep.Matches) && (d.Approval == ApprovalByWaiver || !dep.NamedIn(description)) {
				findings = append(findings, d.unapproved(e.path, dep))
			}
		}
	}
	if findings != nil && err == nil && c.NoMessageYet && d.Approval != ApprovalByWaiver {
		return nil, change.UnavailableError("there is no description yet in which to name the new dependencies")
	}
	return findings, err
}

func (d *Dependencies) unapproved(file string, dep manifest.Dependency) report.Finding {
	name := report.Code(dep.Name)
	fault, remedy := "is not named in the task description", "name "+name+" in the description and say why it is needed"
	if d.Approval == ApprovalByWaiver {
		fault, remedy = "needs approval", "ask a maintainer for a waiver"
	}
	return report.Finding{Path: file, Line: dep.Line, Message: "new dependency " + name + " " + fault, Hint: remedy + ", or remove it"}
}

func (d *Dependencies) reads(file string) bool {
	if !paths.IsManifest(file) {
		return false
	}
	if d.Manifests != nil {
		return d.Manifests.Match(file)
	}
	return !paths.IsForeign(path.Dir(file))
}

// A manifestEdit is a changed manifest on both sides of the change.
type manifestEdit struct {
	path            string // findingAt the head; empty if it is gone
	before, after   manifestVersion
	malformedBefore *manifest.SyntaxError
}

type manifestVersion struct {
	text string
	deps []manifest.Dependency
}

// edits returns the changed manifests that can be read, and the first failure.
func (d *Dependencies) edits(c *change.Change) (edits []manifestEdit, err error) {
	for _, file := range c.Files {
		var e manifestEdit
		var errBefore, errAfter error
		if d.reads(file.PathAfter()) {
			e.path = file.Path
			e.after, errAfter = readManifest(c.After, file.Path)
		}
		if old := file.PathBefore(); d.reads(old) || e.path != "" && d.Manifests != nil && paths.IsManifest(old) {
			e.before, errBefore = readManifest(c.Before, old)
		}
		if errors.As(errBefore, &e.malformedBefore) || errors.Is(errBefore, change.ErrNotFile) {
			errBefore = nil
		}
		if failure := cmp.Or(errAfter, errBefore); failure != nil {
			err = cmp.Or(err, failure)
		} else {
			edits = append(edits, e)
		}
	}
	return edits, err
}

func readManifest(tree change.Tree, file string) (manifestVersion, error) {
	data, err := change.ReadFile(tree, file, 4*change.MiB)
	if err != nil {
		return manifestVersion{}, err
	}
	content := text.Decode(data)
	deps, err := manifest.Parse(file, content)
	return manifestVersion{content, deps}, err
}

// gained returns the new dependencies. If the old manifest is malformed, any name in its text counts as old, so that a
// change can repair it.
func (e manifestEdit) gained() []manifest.Dependency {
	return slices.DeleteFunc(without(e.after.deps, e.before.deps), func(dep manifest.Dependency) bool {
		return e.malformedBefore != nil && dep.NamedIn(e.before.text)
	})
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

func without(deps, others []manifest.Dependency) []manifest.Dependency {
	return slices.DeleteFunc(slices.Clone(deps), func(dep manifest.Dependency) bool { return slices.ContainsFunc(others, dep.Same) })
}
