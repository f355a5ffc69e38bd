package completion

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var ArtifactPresent = storyRule{
	Info: rule.Info{
		ID: "artifact_present", Gate: Name, Default: report.Error,
		Summary: "A finished story has the artifacts of the required agents.",
		Doc: "It applies when a story becomes done or review, in a repository that has a `completions` folder or sets " +
			"`completion.require`.",
		Why: "An agent that left no artifact may never have run.",
		Example: rule.Example{
			Run: "check", Given: rule.Files{builderFile: builder(succeeded)},
			Bad:  rule.Files{storyFileName: doneStory},
			Good: rule.Files{storyFileName: doneStory, fixerFile: `{"story_key": "1-1", "agent": "fixer", "status": "SUCCESS"}`},
		},
	},
	Check: func(s *storyCase) (findings []report.Finding, _ error) {
		if len(s.required) == 0 {
			return nil, rule.ErrNotApplicable
		}
		for _, role := range s.required {
			// A malformed artifact counts as present, since artifact_valid reports it.
			malformed := slices.ContainsFunc(s.invalid(), func(f report.Finding) bool {
				_, named := bmad.SplitName(path.Base(f.Path))
				return named == role
			})
			if malformed || slices.ContainsFunc(s.Artifacts, func(a *bmad.Artifact) bool { return a.Role == role }) {
				continue
			}
			f := *cmp.Or(s.finishedAt, &report.Finding{})
			f.Message = fmt.Sprintf("story %s has no artifact from the %s", s.Key, role)
			file := fmt.Sprintf("%s/%s-%s.json", cmp.Or(s.Dir, artifactsFolder), s.Key, role)
			f.Hint = fmt.Sprintf("run the %s, which writes %s", role, report.Code(file))
			if i := slices.IndexFunc(s.misnamed, func(a *bmad.Artifact) bool { return a.Role == role }); i >= 0 {
				a := s.misnamed[i]
				f = inArtifact(a, a.KeyLine, f.Message+": this one is named for it, but its story key is "+report.Code(a.StoryKey),
					"correct the key or the file's name")
			}
			findings = append(findings, f)
		}
		return findings, nil
	},
}

var ArtifactValid = storyRule{
	Info: rule.Info{
		ID: "artifact_valid", Gate: Name, Default: report.Error,
		Summary: "An artifact is JSON with a story key, an agent and a status.",
		Doc:     "An artifact is also invalid if a value would hide a claim, such as `\"files_created\": 3`. Unknown fields are ignored.",
		Why:     "Claims that cannot be read cannot be verified.",
		Example: builderExample(`"result": "all good"`, succeeded),
	},
	Check: func(s *storyCase) ([]report.Finding, error) {
		if !s.hasArtifacts() {
			return nil, rule.ErrNotApplicable
		}
		return s.invalid(), nil
	},
}

// invalid returns the findings on the malformed artifacts that the change touches or relies on.
func (s *storyCase) invalid() []report.Finding {
	return slices.DeleteFunc(slices.Clone(s.Invalid), func(f report.Finding) bool {
		_, changed := s.changed[f.Path]
		return !changed && !s.judgeAll && s.finishedAt == nil
	})
}

var ArtifactSucceeded = storyRule{
	Info: rule.Info{
		ID: "artifact_succeeded", Gate: Name, Default: report.Error,
		Summary: "The builder and the fixer succeeded, and a finished story's issues were fixed.",
		Doc: "A failed inspection or a must-fix issue needs a successful fixer. A status that Gatepost does not know is never a " +
			"success.",
		Why:     "A pipeline can carry on after one of its agents has reported a failure.",
		Example: builderExample(`"status": "PARTIAL"`, succeeded),
	},
	Check: func(s *storyCase) (findings []report.Finding, _ error) {
		if !s.hasArtifacts() {
			return nil, rule.ErrNotApplicable
		}
		fixed := slices.ContainsFunc(s.Artifacts, func(a *bmad.Artifact) bool { return a.Role == bmad.Fixer && a.Outcome == bmad.Succeeded })
		finished := s.finishedAt != nil || !s.judgeAll && s.Story != nil && s.Story.Status.Finished()
		const runFixer = "run the fixer, or set the story back to in-progress"
		for _, a := range s.Artifacts {
			if old := s.previous(a); s.finishedAt == nil && old != nil && old.Outcome == a.Outcome && old.MustFix == a.MustFix {
				continue
			}
			reports := fmt.Sprintf("%s reports %s", agentOf(a), report.Code(a.Status))
			switch writesCode := a.Role == bmad.Builder || a.Role == bmad.Fixer; {
			case writesCode && a.Outcome != bmad.Succeeded:
				findings = append(findings, inArtifact(a, a.StatusLine, reports+", which is not a success",
					"finish the work, and run "+agentOf(a)+" again"))
			case writesCode || !finished || fixed:
			case a.MustFix > 0:
				message := fmt.Sprintf("%s found %s that must be fixed, and no fixer succeeded", agentOf(a), report.Plural(a.MustFix, "issue"))
				findings = append(findings, inArtifact(a, a.MustFixLine, message, runFixer))
			case a.Outcome == bmad.Failed || a.Role == bmad.Inspector && a.Outcome != bmad.Succeeded:
				findings = append(findings, inArtifact(a, a.StatusLine, reports+", and no fixer succeeded", runFixer))
			}
		}
		return findings, nil
	},
}

var TestsConsistent = storyRule{
	Info: rule.Info{
		ID: "tests_consistent", Gate: Name, Default: report.Error,
		Summary: "Test counts add up, and success is not claimed while tests fail.",
		Doc:     "It compares the passing, failing, skipped and total counts that an artifact reports. It runs no tests.",
		Why:     "Agents call a run a success while their own counts show failures.",
		Example: builderExample(succeeded+`, "tests": {"passing": 40, "total": 48}`, succeeded+`, "tests": {"passing": 48, "total": 48}`),
	},
	Check: func(s *storyCase) (findings []report.Finding, _ error) {
		if !s.hasArtifacts() {
			return nil, rule.ErrNotApplicable
		}
		for _, a := range s.Artifacts {
			old := s.previous(a)
			for _, t := range a.Tests {
				problem := contradiction(t, a.Outcome)
				known := old != nil && slices.ContainsFunc(old.Tests, func(t bmad.Tests) bool { return contradiction(t, old.Outcome) == problem })
				if problem != "" && !known {
					findings = append(findings, inArtifact(a, t.Line, agentOf(a)+" "+problem, "make the tests pass, and report the counts of that run"))
				}
			}
		}
		return findings, nil
	},
}

// contradiction says what is wrong with test counts, if anything is.
func contradiction(t bmad.Tests, outcome bmad.Outcome) string {
	count := func(n *int) int { return *cmp.Or(n, new(0)) }
	passing, failing, skipped, total := count(t.Passing), count(t.Failing), count(t.Skipped), count(t.Total)
	success, complete := outcome == bmad.Succeeded, t.Passing != nil && t.Total != nil
	switch sum := passing + failing; {
	case min(passing, failing, skipped, total) < 0:
		return "reports a negative number of tests"
	case success && failing > 0:
		return "claims success with " + report.Plural(failing, "failing test")
	case success && t.Failed:
		return "claims success although the tests did not pass"
	// Runners differ on whether the total includes skipped tests.
	case t.Total != nil && sum > total, complete && t.Failing != nil && sum+skipped < total:
		return fmt.Sprintf("reports %d passing and %d failing tests, which do not add up to %d", passing, failing, total)
	case success && complete && passing+skipped < total:
		return fmt.Sprintf("claims success with only %d of %d tests passing", passing, total)
	}
	return ""
}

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
		const shortest = 4 // git's shortest abbreviation
		for _, a := range s.Artifacts {
			if a.Commit == "" || s.baseArtifacts[a] != nil && s.baseArtifacts[a].Commit == a.Commit {
				continue
			}
			commits, err := s.change.Commits()
			if err != nil {
				return nil, err
			}
			named := func(c change.Commit) bool { return strings.HasPrefix(c.ID, strings.ToLower(a.Commit)) }
			if len(a.Commit) < shortest || !slices.ContainsFunc(commits, named) {
				findings = append(findings, inArtifact(a, a.CommitLine,
					fmt.Sprintf("%s names the commit %s, which is not in this change", agentOf(a), report.Code(a.Commit)),
					"correct it, unless a rebase has rewritten the commit"))
			}
		}
		return findings, nil
	},
}
