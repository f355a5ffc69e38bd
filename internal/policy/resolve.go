package policy

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Resolve returns the policy in a tree that judges c, and the report on what c does to that policy. A change cannot
// alter the policy that judges it, but it can bring the first one or repair a broken one.
func (ps Parents) Resolve(c *change.Change, revision change.Tree, file string) (*Policy, *report.Report, error) {
	file = cmp.Or(file, DefaultFile)
	files := ps.loadFiles(revision, file)
	for _, err := range []error{files.ownErr, files.sdlcErr} {
		if isFetchError(err) {
			return nil, nil, err
		}
	}
	if files.imposedFailed {
		return nil, nil, files.failed[0]
	}
	p, broken := files.policy()
	if files.isImposedOnItself() {
		ps.imposed = "" // from here on, for a change to the policy is one to that parent too
	}

	// The policy as it will be once the change is merged.
	var next *Policy
	var nextErr error
	touched, err := touchedFiles(c, revision, cmp.Or(p, &Policy{file: file, local: files.local}))
	if err != nil {
		return nil, nil, err
	}
	if touched != nil {
		next, nextErr = ps.Load(&mergedTree{Tree: c.Base, change: c, changed: changedPaths(c)}, file)
	}

	if broken != nil && next == nil {
		return nil, nil, cmp.Or(nextErr, broken)
	}
	var results []report.Result
	if files.failed != nil {
		if !files.mayBeMendedBy(next, touched) {
			return nil, nil, files.failed[0]
		}
		// No level of the policy applies, as the parent might have locked it.
		results = catalog.PolicyValid.Report(nil, "", nil, files.failed[0])
	}

	var notes []string
	switch {
	case next != nil && (broken != nil || files.own == nil && files.sdlc == nil && p.sameIn(c.Base)):
		cause := "The base has no policy"
		if broken != nil {
			cause = "This change repairs the base's broken policy"
		}
		p = interimPolicy(files, next)
		standIn := "the defaults"
		if p.parents != nil {
			standIn = "the parent policies"
		}
		notes = append(notes, cause+", so "+standIn+" and this change's own guardrails were applied. "+
			"Its scripts and other settings apply once it is merged.")
	case !p.sameIn(c.Base):
		notes = append(notes, "This policy differs from the base branch's, which CI will use; `--policy-ref` with the base shows CI's verdict.")
	}
	p.lacksParent = files.failed != nil
	p.SelfApproval = p.SelfApproval && !p.lacksParent // the parent that cannot be read may forbid it
	notes = append(notes, p.Notes()...)
	if next != nil {
		notes = append(notes, p.dropRepairedScripts(next, touched)...)
	}
	results = slices.Concat(results, ps.review(c, p.Levels(), touched, next, nextErr), p.reviewLocks())
	return p, report.New(results, append(notes, unreadPolicies(c, cmp.Or(next, p))...)...), nil
}

// unreadPolicies returns a note on each gatepost.yml that c adds in a subfolder, and that p does not extend.
func unreadPolicies(c *change.Change, p *Policy) (notes []string) {
	for _, f := range c.Files {
		if f.Status != change.Added || !strings.HasSuffix(f.Path, "/"+path.Base(DefaultFile)) || f.Path == DefaultFile {
			continue
		}
		if path.Base(path.Dir(f.Path)) != "workflows" && paths.KindOf(f.Path) != paths.Tests && !slices.Contains(p.sourcePaths(), f.Path) {
			notes = append(notes, report.Code(f.Path)+" is not read. To apply it to the whole repository, put "+
				report.Code("extends: ./"+f.Path)+" in "+report.Code(p.file)+".")
		}
	}
	return notes
}

// touchedFiles returns the files of the policy p that c adds, edits, deletes or shadows, also through a link or a
// parent folder.
func touchedFiles(c *change.Change, revision change.Tree, p *Policy) ([]string, error) {
	changed := changedPaths(c)
	var touched []string
	for _, name := range slices.Concat(p.sourcePaths(), misspellings) {
		places := []string{name}
		if e, err := change.Resolve(revision, name); err == nil {
			places = append(places, e.Path)
		} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, change.ErrNotFile) {
			return nil, err
		}
		for at := strings.LastIndexByte(name, '/'); at > 0; at = strings.LastIndexByte(name[:at], '/') {
			places = append(places, name[:at])
		}
		if slices.ContainsFunc(places, func(path string) bool { return changed[path] }) {
			touched = append(touched, name)
		}
	}
	return touched, nil
}

func changedPaths(c *change.Change) map[string]bool {
	changed := make(map[string]bool, len(c.Files))
	for _, f := range c.Files {
		changed[f.Path] = true
		if f.OldPath != "" {
			changed[f.OldPath] = true
		}
	}
	return changed
}
