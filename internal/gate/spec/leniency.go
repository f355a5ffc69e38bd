package spec

import (
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/script"
)

// A past loads a spec as it stood at the merge base: nil if it is new.
type past func() (*Spec, error)

func (j *judge) pastOf(s subject, d *dialect) past {
	return sync.OnceValues(func() (*Spec, error) {
		if s.before == "" {
			return nil, nil
		}
		old, err := j.frame(d, j.before).load(Draft{Path: s.before})
		if _, tooLarge := errors.AsType[*change.TooLargeError](err); tooLarge || errors.Is(err, change.ErrNotFile) || errors.Is(err, errNotText) {
			return nil, nil // it was never judged, so it is new
		}
		return old, err
	})
}

// apply runs a rule, and turns the faults that are not this change's doing into
// warnings. The past is fetched only if something would block.
func (j *judge) apply(rule Rule, severity report.Severity, s *Spec, past past) ([]report.Finding, error) {
	findings, err := rule.run(s)
	blocks := slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Severity != report.Warning })
	if !blocks || severity == report.Warning {
		return findings, err
	}
	if rule.ID == refPathsExist.ID && s.finished() {
		// In plain, writing "Status: done" must not be a way round the rule.
		believed := !s.dialect.strictPaths || j.before == nil
		if !believed {
			old, err := past()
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
	if !j.Settings.onlyNew() {
		return findings, err
	}
	old, pastErr := past()
	if old == nil && pastErr == nil {
		return findings, err
	}
	var known []report.Finding
	if pastErr == nil {
		known, pastErr = rule.run(old)
	}
	if _, broken := errors.AsType[*script.Fault](pastErr); pastErr != nil && !broken {
		return nil, pastErr
	}
	forgive(findings, known, sameFault(rule, s.Path, old.Path))
	return findings, err
}

// A likeness gives the keys under which findings are the same fault, from the
// strictest to the loosest. It is told whether the finding is an old one.
type likeness []func(f report.Finding, old bool) string

// sameFault says when a finding of a rule is one that the spec already had. A
// marker is known by the line that it stands on, so that settling one and adding
// another still blocks. Anything else is known by its message.
func sameFault(rule Rule, now, before string) likeness {
	// A file is known by its path from the spec, which may have moved.
	where := func(f report.Finding, old bool) string {
		spec := now
		if old {
			spec = before
		}
		if f.Path == spec {
			return f.Message
		}
		return strings.TrimPrefix(f.Path, path.Dir(spec)) + "\n" + f.Message
	}
	onLine := func(f report.Finding, old bool) string {
		return where(f, old) + "\n" + strings.Join(slices.DeleteFunc(words(f.Source), isListMark), " ")
	}
	if rule.ID == refPathsExist.ID || rule.topic != nil {
		return likeness{onLine, where}
	}
	return likeness{onLine, func(f report.Finding, old bool) string {
		if f.Line > 1 {
			return ""
		}
		return where(f, old) // about the whole spec
	}}
}

// isListMark recognises an item's number or tick, which change as lists do.
func isListMark(word string) bool { return word == "x" || strings.Trim(word, "0123456789") == "" }

// forgive lets each known fault turn one finding that is like it into a warning.
func forgive(findings, known []report.Finding, alike likeness) {
	matched, used := make([]bool, len(findings)), make([]bool, len(known))
	for _, key := range alike {
		unused := map[string][]int{}
		for i, f := range known {
			if k := key(f, true); !used[i] && k != "" {
				unused[k] = append(unused[k], i)
			}
		}
		for i, f := range findings {
			if k := key(f, false); !matched[i] && len(unused[k]) > 0 {
				matched[i], used[unused[k][0]], unused[k] = true, true, unused[k][1:]
			}
		}
	}
	for i := range findings {
		if matched[i] && findings[i].Severity != report.Warning {
			findings[i].Severity = report.Warning
			findings[i].Message += " (as before this change)"
		}
	}
}
