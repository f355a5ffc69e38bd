package completion

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/report"
)

var commitExists = rule{
	Rule: report.Rule{ID: "commit_exists", Doc: "The commit that an artifact names is among the change's.", Severity: report.Warning},
	applies: func(s *storyCase) bool {
		return s.change.Commits != nil && slices.ContainsFunc(s.Artifacts, func(a *bmad.Artifact) bool { return a.Commit != "" })
	},
	check: func(s *storyCase) (findings []report.Finding, _ error) {
		const shortest = 4 // as for git
		for _, a := range s.Artifacts {
			if a.Commit == "" || s.was[a] != nil && s.was[a].Commit == a.Commit {
				continue
			}
			commits, err := s.change.Commits()
			if err != nil {
				return nil, err
			}
			if len(a.Commit) < shortest || !slices.ContainsFunc(commits, func(c change.Commit) bool { return strings.HasPrefix(c.ID, strings.ToLower(a.Commit)) }) {
				findings = append(findings, in(a, a.CommitLine,
					fmt.Sprintf("%s names the commit %s, which is not in this change", agentOf(a), report.Code(a.Commit)),
					"correct it, unless a rebase has rewritten the commit"))
			}
		}
		return findings, nil
	},
}
