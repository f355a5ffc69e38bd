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

// A baseLoader loads a spec as it stood at the merge base: nil if it is new.
type baseLoader func() (*Spec, error)

func (j *judge) baseLoaderOf(s subject, d *dialect) baseLoader {
	return sync.OnceValues(func() (*Spec, error) {
		if s.before == "" {
			return nil, nil
		}
		old, err := j.contextOf(d, j.before).load(Draft{Path: s.before})
		if _, tooLarge := errors.AsType[*change.TooLargeError](err); tooLarge || errors.Is(err, change.ErrNotFile) || errors.Is(err, errNotText) {
			return nil, nil // it was never judged, so it is new
		}
		return old, err
	})
}

// apply runs a rule, and turns the faults that are not this change's doing into
// warnings. The past is fetched only if something would block.
func (j *judge) apply(r Rule, s *Spec, loadBase baseLoader) ([]report.Finding, error) {
	findings, err := r.Apply(s)
	severity, _ := j.Levels.Of(r.Info)
	blocks := slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Severity != report.Warning })
	if !blocks || severity == report.Warning {
		return findings, err
	}
	if r.ID == refPathsExist.ID && s.finished() {
		// In plain, writing "Status: done" must not be a way round the rule.
		believed := !s.dialect.strictPaths || j.before == nil
		if !believed {
			old, err := loadBase()
			if err != nil {
				return nil, err
			}
			believed = old != nil && old.finished()
		}
		if believed {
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
	alike := reworded
	if r.ID == refPathsExist.ID { // the message names the path, so any line will do
		alike = func(_, _ string) bool { return true }
	}
	for i, was := range inherited(keysOf(findings, s.Path), keysOf(known, old.Path), alike) {
		if was && findings[i].Severity != report.Warning {
			findings[i].Severity = report.Warning
			findings[i].Message += " (as before this change)"
		}
	}
	return findings, err
}

// A findingKey is a finding, less what changes when lines or files move.
type findingKey struct {
	what string // the file from the spec's folder, and the message
	line string // the words of its line
}

func keysOf(findings []report.Finding, spec string) []findingKey {
	faults := make([]findingKey, len(findings))
	for i, f := range findings {
		faults[i].what = f.Message
		if f.Path != spec {
			faults[i].what += "\n" + strings.TrimPrefix(f.Path, path.Dir(spec))
		}
		if f.Line > 1 { // line 1 stands for the whole spec
			faults[i].line = strings.Join(slices.DeleteFunc(text.Words(f.Source), isListMark), " ")
		}
	}
	return faults
}

// isListMark recognises an item's number or tick, which change as lists do.
func isListMark(word string) bool { return word == "x" || strings.Trim(word, "0123456789") == "" }

// reworded reports whether a line is an old one with a small correction. Settling
// one marker and adding another must still block.
func reworded(old, line string) bool {
	const longest = 1000
	return len(old)+len(line) < longest && spelling.Distance(old, line) <= len(old)/6
}

// inherited reports which faults were there before. Each old fault accounts for
// one: on the same line if possible, else on a line that is alike.
func inherited(faults, old []findingKey, alike func(old, line string) bool) []bool {
	const lookedAt = 50 // keeps the search linear
	unclaimed := map[findingKey]int{}
	for _, f := range old {
		unclaimed[f]++
	}
	found := make([]bool, len(faults))
	for i, f := range faults {
		if found[i] = unclaimed[f] > 0; found[i] {
			unclaimed[f]--
		}
	}
	left := map[string][]string{}
	for _, f := range old {
		if unclaimed[f] > 0 {
			unclaimed[f]--
			left[f.what] = append(left[f.what], f.line)
		}
	}
	for i, f := range faults {
		lines := left[f.what]
		if k := slices.IndexFunc(lines[:min(len(lines), lookedAt)], func(old string) bool { return !found[i] && alike(old, f.line) }); k >= 0 {
			lines[k] = lines[0]
			found[i], left[f.what] = true, lines[1:]
		}
	}
	return found
}
