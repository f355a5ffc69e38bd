package guardrail

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/manifest"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Dependencies fails when a manifest gains a dependency without approval.
type Dependencies struct {
	Manifests change.Patterns `yaml:"manifests,omitempty,flow"` // Patterns of the manifests to read. The default is all.
	Allow     []string        `yaml:"allow,omitempty,flow"`     // Names that need no approval. A * stands for any text.
	Approval  Approval        `yaml:"approval,omitempty"`       // Whether naming it in the task description is enough (the default).
	Scope     Scope           `yaml:"scope,omitempty"`          // Where a dependency must be new. The default is manifest.
}

// A Scope says where a dependency must be new.
type Scope string

// By default it is enough that one manifest lacked it.
const (
	ManifestScope   Scope = "manifest"
	RepositoryScope Scope = "repository"
)

// Choices lists the scopes.
func (Scope) Choices() []string { return []string{string(ManifestScope), string(RepositoryScope)} }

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
			return fmt.Errorf("%q cannot be read; name a manifest of npm, Go, Cargo, Python, Maven, Gradle, Bundler, NuGet or Composer", name)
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
	if d.Scope == RepositoryScope {
		reading += " new to the repository"
	}
	if len(d.Allow) > 0 {
		reading += " other than " + alternatives(d.Allow)
	}
	if d.Approval == ApprovalByWaiver {
		return reading + " without a waiver"
	}
	return reading + " that the task description does not name"
}

func (d *Dependencies) Decide(c *change.Change) ([]report.Finding, error) {
	if c.Predicted {
		return unnamedInstalls(c.Tasks), nil
	}
	edits, err := d.edits(c)
	moved := manifest.Set{} // what one manifest loses and another gains has only moved
	for _, e := range edits {
		moved.Add(e.lost()...)
	}
	// Reviewers do not see a comment, so it approves nothing.
	mentions := manifest.MentionsIn(withoutComments(c.Texts[change.TaskText]))
	head, base := manifestsOf(c.After), manifestsOf(c.Base)
	var findings []report.Finding
	for _, e := range edits {
		if e.malformedBefore != nil && e.path != "" {
			findings = append(findings, e.repairWarning())
		}
		for _, g := range e.gained() {
			if moved[g.Key()] || d.approves(g, mentions) {
				continue
			}
			isKnown, failure := head.define(g.Dependency, e.path)
			if !isKnown && failure == nil && d.Scope == RepositoryScope {
				isKnown, failure = base.use(g.Dependency)
			}
			if err = worseError(err, failure); !isKnown && failure == nil {
				findings = append(findings, d.unapproved(g))
			}
		}
		err = worseError(err, e.unread())
	}
	if findings != nil && err == nil && c.NoMessageYet && d.Approval != ApprovalByWaiver {
		return nil, change.UnavailableError("there is no description yet in which to name the new dependencies")
	}
	return slices.CompactFunc(findings, func(a, b report.Finding) bool { return a.Path == b.Path && a.Message == b.Message }), err
}

func (d *Dependencies) approves(g gain, mentions manifest.Mentions) bool {
	if g.isRedirected { // its name was approved for other code
		return d.Approval != ApprovalByWaiver && mentions.Source(g.Dependency)
	}
	return slices.ContainsFunc(d.Allow, g.Matches) || d.Approval != ApprovalByWaiver && mentions.Name(g.Dependency)
}

func (d *Dependencies) unapproved(g gain) report.Finding {
	name := report.Code(g.Name)
	subject := "new dependency " + name
	if g.isRedirected {
		subject, name = name+" now comes from "+report.Code(g.Source)+", which", report.Code(g.Source)
	}
	fault, remedy := "is not named in the task description", "name "+name+" in the description and say why it is needed"
	if d.Approval == ApprovalByWaiver {
		fault, remedy = "needs approval", "ask a maintainer for a waiver"
	}
	return report.Finding{Path: g.Path, Line: g.Line, Message: subject + " " + fault, Hint: remedy + ", or remove it"}
}

// covers reports whether the check is about a file, if that is a manifest.
func (d *Dependencies) covers(file string) bool {
	if d.Manifests != nil {
		return d.Manifests.Match(file)
	}
	return file != "" && !paths.IsForeign(path.Dir(file))
}

func (d *Dependencies) reads(file string) bool { return paths.IsManifest(file) && d.covers(file) }

// cannotRead reports whether a file that is no readable manifest is one by its name, or by a pattern that ends as it does.
func (d *Dependencies) cannotRead(file string) bool {
	picksIt := func(p change.Pattern) bool {
		return path.Ext(file) != "" && strings.HasSuffix(p.String(), path.Ext(file)) && p.Match(file)
	}
	return paths.IsUnreadManifest(file) && d.covers(file) || slices.ContainsFunc(d.Manifests, picksIt)
}
