package completion

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var commitExists = storyRule{
	Info: rule.Info{
		ID: "commit_exists", Gate: Name, Default: report.Warning,
		Summary: "The commit that an artifact names is among the change's.",
		Doc:     "It looks for the artifact's `git_commit`. A rebase rewrites commits, so this only warns.",
		Why:     "Agents cite commits that were never made or never pushed.",
		Example: builderExample(succeeded+`, "git_commit": "0badc0de"`, succeeded),
	},
	Check: func(s *storyCase) (findings []report.Finding, _ error) {
		if s.change.Commits == nil || !slices.ContainsFunc(s.Artifacts, func(a *bmad.Artifact) bool { return a.Commit != "" }) {
			return nil, rule.ErrNotApplicable
		}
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
