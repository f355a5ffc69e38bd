package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
)

// groupBy gathers the items that share a key, in order of first appearance.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, seen := index[k]
		if !seen {
			i, index[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

func resultsWhere(r *report.Report, keep func(report.Result) bool) (results []report.Result) {
	for _, result := range r.Results {
		if keep(result) {
			results = append(results, result)
		}
	}
	return results
}

func withStatus(r *report.Report, status report.Status) []report.Result {
	return resultsWhere(r, func(result report.Result) bool { return result.Status == status })
}

// hadError reports whether a result met an error. A failed result with a reason was only partly evaluated.
func hadError(r report.Result) bool {
	return r.Status == report.Errored || r.Status == report.Failed && r.Reason != ""
}

// errorGroups returns the results that met an error, grouped so that each cause is shown once.
func errorGroups(r *report.Report) [][]report.Result {
	return groupBy(resultsWhere(r, hadError), func(r report.Result) [2]string { return [2]string{r.Subject, r.Reason} })
}

func ruleIDs(results []report.Result) []string {
	ids := make([]string, len(results))
	for i, result := range results {
		ids[i] = result.Rule
	}
	return ids
}

// location says where a finding is: its path and line, or else its subject.
func location(f report.Finding, subject string) string {
	switch {
	case f.Path == "":
		return subject
	case f.Line > 0:
		return f.Path + ":" + strconv.Itoa(f.Line)
	default:
		return f.Path
	}
}

// largest lists the files behind a finding about size, or returns "".
func largest(f report.Finding) string {
	var files []string
	for _, file := range f.Largest {
		files = append(files, fmt.Sprintf("%s (%s)", report.Code(file.Path), report.Plural(file.Lines, "line")))
	}
	return strings.Join(files, ", ")
}

// partlyRead reports whether a guardrail was decided without some of its sentences.
func partlyRead(r report.Result) bool {
	return r.DecidedBy == report.ByDescription && len(r.Unread) > 0 && (r.Status == report.Passed || r.Status == report.Failed)
}
