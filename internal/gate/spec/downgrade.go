package spec

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/spelling"
)

// A baseLoader returns the spec at the merge base, or nil for a new spec.
type baseLoader func() (*Spec, error)

func (j *judge) baseLoaderOf(s subject, d *dialect) baseLoader {
	return sync.OnceValues(func() (*Spec, error) {
		if s.basePath == "" {
			return nil, nil
		}
		old, err := j.contextOf(d, j.baseRepo).load(Draft{Path: s.basePath})
		if isUnjudgeable(err) {
			return nil, nil // it was never judged, so it is new
		}
		return old, err
	})
}

// DemandAll is the line of policy that holds every spec to every rule.
const DemandAll = "rules: {" + string(Name) + ": error}"

var (
	errNotInTemplate = rule.NotDemandedError{What: "missing sections that a spec's template lacks too", Policy: []string{DemandAll}}
	errNotInHouse    = rule.NotDemandedError{What: "missing sections that the other specs often lack too", Policy: []string{DemandAll}}
	errOldFault      = rule.NotDemandedError{What: "faults that a spec already had", Policy: []string{DemandAll, "spec: {only_new: false}"}}
)

// apply runs a rule, and then lowers or drops the findings that the change need not answer for.
func (j *judge) apply(r Rule, s *Spec, loadBase baseLoader) ([]report.Finding, error) {
	findings, err := r.Apply(s)
	if len(findings) == 0 {
		return nil, err
	}
	if r.ID == pathsID {
		if baseErr := j.lowerIfFinished(findings, s, loadBase); baseErr != nil {
			return nil, baseErr
		}
	}
	settle := j.lowerOld
	if !r.Fixed && s.isLenient(r.ID) {
		settle = j.dropUndemanded
	}
	findings, outcome := settle(r, findings, s, loadBase)
	return findings, cmp.Or(err, outcome)
}

// lowerOld makes warnings of the old findings. It reads the merge base only if a finding would block.
func (j *judge) lowerOld(r Rule, findings []report.Finding, s *Spec, loadBase baseLoader) ([]report.Finding, error) {
	if severity, _ := j.Levels.Of(r.Info); severity == report.Warning || !slices.ContainsFunc(findings, mayBlock) {
		return findings, nil
	}
	isOld, err := j.findOld(r, findings, s, loadBase)
	if err != nil {
		return nil, err
	}
	for i, f := range findings {
		if isOld[i] && mayBlock(f) {
			findings[i].Severity, findings[i].Message = report.Warning, f.Message+" (as before this change)"
		}
	}
	return findings, nil
}

// dropUndemanded drops the old findings, and those on a section that the house does not demand. If it drops any, it
// returns a [rule.NotDemandedError]. It tries the reasons from the cheapest to the dearest.
func (j *judge) dropUndemanded(r Rule, findings []report.Finding, s *Spec, loadBase baseLoader) ([]report.Finding, error) {
	tp := topicOf(r)
	if slices.Contains(s.dialect.optional, tp) {
		return nil, errNotInTemplate
	}
	isOld, err := j.findOld(r, findings, s, loadBase)
	if err != nil {
		return nil, err
	}
	var kept []report.Finding
	for i, f := range findings {
		if !isOld[i] {
			kept = append(kept, f)
		}
	}
	if len(kept) < len(findings) {
		return kept, errOldFault
	}
	if tp != nil {
		if demanded, err := j.houses.demandedOf(s); !slices.Contains(demanded, tp) {
			return nil, cmp.Or[error](err, errNotInHouse)
		}
	}
	return kept, nil
}

func mayBlock(f report.Finding) bool { return f.Severity != report.Warning }

// findOld reports which findings the spec had at the merge base too.
func (j *judge) findOld(r Rule, findings []report.Finding, s *Spec, loadBase baseLoader) ([]bool, error) {
	if !j.onlyNew() {
		return make([]bool, len(findings)), nil
	}
	old, err := loadBase()
	if old == nil {
		return make([]bool, len(findings)), err
	}
	known, err := r.Apply(old)
	if err != nil && !errors.As(err, new(*rule.BrokenError)) && !errors.As(err, new(rule.NotDemandedError)) {
		return nil, err
	}
	similar := isSmallEdit
	if r.ID == pathsID { // the message names the path, so any line will do
		similar = func(_, _ string) bool { return true }
	}
	return matchKnown(keysOf(findings, s.Path), keysOf(known, old.Path), similar), nil
}

// lowerIfFinished makes warnings of the findings if the spec says that it is finished. A plain spec must have said so at
// the merge base too, or adding "Status: done" would bypass ref_paths_exist.
func (j *judge) lowerIfFinished(findings []report.Finding, s *Spec, loadBase baseLoader) error {
	if !s.finished() {
		return nil
	}
	if s.dialect.strictPaths && j.baseRepo != nil {
		if old, err := loadBase(); old == nil || !old.finished() {
			return err
		}
	}
	for i := range findings {
		findings[i].Severity = report.Warning
	}
	return nil
}

// A findingKey matches findings across revisions, ignoring line numbers and the spec's folder.
type findingKey struct {
	what string // the message, and the file relative to the spec's folder
	line string // the words of its line
}

func keysOf(findings []report.Finding, spec string) []findingKey {
	keys := make([]findingKey, len(findings))
	for i, f := range findings {
		keys[i].what = f.Message
		if f.Path != spec {
			keys[i].what += "\n" + strings.TrimPrefix(f.Path, path.Dir(spec))
		}
		if f.Line > 1 { // line 1 stands for the whole spec
			keys[i].line = strings.Join(slices.DeleteFunc(text.Words(f.Source), isListMark), " ")
		}
	}
	return keys
}

// isListMark recognises a list item's number or tick, which can change without the item being edited.
func isListMark(word string) bool { return word == "x" || strings.Trim(word, "0123456789") == "" }

// isSmallEdit reports whether line differs only slightly from old. The bound is tight, so that resolving one marker and
// adding another still blocks.
func isSmallEdit(old, line string) bool {
	const longest = 1000
	return len(old)+len(line) < longest && spelling.Distance(old, line) <= len(old)/6
}

// matchKnown reports which keys match an old one. Each old key is used once: for an identical line if possible,
// otherwise for a similar line.
func matchKnown(keys, old []findingKey, similar func(old, line string) bool) []bool {
	const maxCompared = 50 // keeps the search linear
	unmatched := map[findingKey]int{}
	for _, f := range old {
		unmatched[f]++
	}
	found := make([]bool, len(keys))
	for i, f := range keys {
		if found[i] = unmatched[f] > 0; found[i] {
			unmatched[f]--
		}
	}
	left := map[string][]string{}
	for _, f := range old {
		if unmatched[f] > 0 {
			unmatched[f]--
			left[f.what] = append(left[f.what], f.line)
		}
	}
	for i, f := range keys {
		lines := left[f.what]
		matches := func(old string) bool { return !found[i] && similar(old, f.line) }
		if k := slices.IndexFunc(lines[:min(len(lines), maxCompared)], matches); k >= 0 {
			lines[k] = lines[0]
			found[i], left[f.what] = true, lines[1:]
		}
	}
	return found
}
