package spec

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
)

// DefaultRounds is the usual budget of [Checker.Fix].
const DefaultRounds = 3

// A Fixer returns the new content of a spec, given the report on that spec.
type Fixer func(Draft, *report.Report) ([]byte, error)

// TextFixer adapts a function on strings to a [Fixer]. The function gets UTF-8 with "\n" line endings, and the file
// keeps its own encoding and line endings.
func TextFixer(fix func(content string, r *report.Report) (string, error)) Fixer {
	return func(d Draft, r *report.Report) ([]byte, error) {
		content, err := fix(text.Decode(d.Data), r)
		if err != nil {
			return nil, err
		}
		if len(content) > MaxSize {
			return nil, &change.TooLargeError{Path: "the fixer's output", Limit: MaxSize}
		}
		if text.IsBinary([]byte(content)) {
			return nil, errors.New("the fixer's output is not text")
		}
		if content = text.Decode([]byte(content)); strings.TrimSpace(content) == "" {
			return nil, errors.New("the fixer gave back nothing; it must give the whole new spec")
		}
		return text.Rewrite(d.Data, content)
	}
}

// An Outcome is where the fix loop stopped.
type Outcome struct {
	Drafts []Draft        // in the order given
	Report *report.Report // on Drafts
	Rounds int            // how many rounds changed a draft
}

// Fix judges drafts as [Checker.Files] does, passes the failing ones to the fixer, and repeats until none fails, none
// changes or it has run the given number of rounds. A draft without Data is only judged.
func (g Checker) Fix(tree change.Tree, history change.History, drafts []Draft, fix Fixer, rounds int) (Outcome, error) {
	o := Outcome{Drafts: slices.Clone(drafts), Report: g.Files(tree, history, drafts)}
	stuck := make([]bool, len(drafts)) // a fixer may cost money, so it never gets the same input twice
	for o.Rounds < rounds {
		changed := false
		for i, d := range o.Drafts {
			own := reportOn(d.Path, o.Report)
			if stuck[i] || d.Data == nil || own.Verdict != report.Fail {
				continue
			}
			data, err := fix(d, own)
			if err != nil {
				return Outcome{}, fmt.Errorf("cannot fix %s: %w", d.Path, err)
			}
			o.Drafts[i].Data, stuck[i] = data, bytes.Equal(data, d.Data)
			changed = changed || !stuck[i]
		}
		if !changed {
			break
		}
		o.Rounds++
		o.Report = g.Files(tree, history, o.Drafts)
	}
	for _, d := range o.Drafts {
		if len(missingSections(reportOn(d.Path, o.Report))) > 0 && endsOpen(text.Decode(d.Data)) {
			note := report.Code(d.Path) + " ends inside a code fence or comment, which would hide a new heading; close it first."
			o.Report.Notes = append(o.Report.Notes, note)
		}
	}
	return o, nil
}

// reportOn returns the part of a report that concerns one spec.
func reportOn(path string, r *report.Report) *report.Report {
	var results []report.Result
	for _, result := range r.Results {
		if result.Subject == path {
			results = append(results, result)
		}
	}
	return report.New(results, r.Notes...)
}
