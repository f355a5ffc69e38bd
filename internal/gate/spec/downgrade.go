package spec

import (
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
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
		old, err := specContext{d, j.baseRepo, &j.Gate}.load(Draft{Path: s.basePath})
		if errors.As(err, new(*change.TooLargeError)) || errors.Is(err, change.ErrNotFile) || errors.Is(err, errNotText) {
			return nil, nil // it was never judged, so it is new
		}
		return old, err
	})
}

// apply runs a rule, and downgrades to warnings the findings that this change did not cause. It loads the spec at the
// merge base only if a finding would block.
func (j *judge) apply(r Rule, s *Spec, loadBase baseLoader) ([]report.Finding, error) {
	findings, err := r.Apply(s)
	severity, _ := j.Levels.Of(r.Info)
	blocks := slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Severity != report.Warning })
	if !blocks || severity == report.Warning {
		return findings, err
	}
	if r.ID == refPathsExist.ID && s.finished() {
		trusted, baseErr := j.trustsStatus(s, loadBase)
		if baseErr != nil {
			return nil, baseErr
		}
		if trusted {
			for i := range findings {
				findings[i].Severity = report.Warning
			}
			return findings, err
		}
	}
	if !j.onlyNew() {
		return findings, err
	}
	old, baseErr := loadBase()
	if old == nil && baseErr == nil {
		return findings, err
	}
	var known []report.Finding
	if baseErr == nil {
		known, baseErr = r.Apply(old)
	}
	if _, broken := errors.AsType[*rule.BrokenError](baseErr); baseErr != nil && !broken {
		return nil, baseErr
	}
	similar := isSmallEdit
	if r.ID == refPathsExist.ID { // the message names the path, so any line will do
		similar = func(_, _ string) bool { return true }
	}
	for i, isKnown := range matchKnown(keysOf(findings, s.Path), keysOf(known, old.Path), similar) {
		if isKnown && findings[i].Severity != report.Warning {
			findings[i].Severity = report.Warning
			findings[i].Message += " (as before this change)"
		}
	}
	return findings, err
}

// trustsStatus reports whether to believe a spec that says it is finished. A plain spec must have said so at the merge
// base too, or adding "Status: done" would bypass ref_paths_exist.
func (j *judge) trustsStatus(s *Spec, loadBase baseLoader) (bool, error) {
	if !s.dialect.strictPaths || j.baseRepo == nil {
		return true, nil
	}
	old, err := loadBase()
	return old != nil && old.finished(), err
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
