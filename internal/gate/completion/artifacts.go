package completion

import (
	"cmp"
	"fmt"
	"path"
	"slices"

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
			// A malformed one is there, and is the next rule's to report.
			malformed := slices.ContainsFunc(s.invalid(), func(f report.Finding) bool {
				_, named := bmad.SplitName(path.Base(f.Path))
				return named == role
			})
			if malformed || slices.ContainsFunc(s.Artifacts, func(a *bmad.Artifact) bool { return a.Role == role }) {
				continue
			}
			f := *cmp.Or(s.finishes, &report.Finding{})
			f.Message = fmt.Sprintf("story %s has no artifact from the %s", s.Key, role)
			f.Hint = fmt.Sprintf("run the %s, which writes %s", role, report.Code(fmt.Sprintf("%s/%s-%s.json", cmp.Or(s.Dir, artifactsFolder), s.Key, role)))
			if i := slices.IndexFunc(s.misnamed, func(a *bmad.Artifact) bool { return a.Role == role }); i >= 0 {
				a := s.misnamed[i]
				f = in(a, a.KeyLine, f.Message+": this one is named for it, but its story key is "+report.Code(a.StoryKey), "correct the key or the file's name")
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

// invalid returns the faults of the artifacts that the change touches or relies on.
func (s *storyCase) invalid() []report.Finding {
	return slices.DeleteFunc(slices.Clone(s.Invalid), func(f report.Finding) bool {
		_, changed := s.changed[f.Path]
		return !changed && !s.whole && s.finishes == nil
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
		finished := s.finishes != nil || !s.whole && s.Story != nil && s.Story.Status.Finished()
		const runFixer = "run the fixer, or set the story back to in-progress"
		for _, a := range s.Artifacts {
			if s.finishes == nil && !s.judges(a, func(old *bmad.Artifact) bool { return old.Outcome == a.Outcome && old.MustFix == a.MustFix }) {
				continue
			}
			reports := fmt.Sprintf("%s reports %s", agentOf(a), report.Code(a.Status))
			switch works := a.Role == bmad.Builder || a.Role == bmad.Fixer; {
			case works && a.Outcome != bmad.Succeeded:
				findings = append(findings, in(a, a.StatusLine, reports+", which is not a success", "finish the work, and run "+agentOf(a)+" again"))
			case works || !finished || fixed:
			case a.MustFix > 0:
				findings = append(findings, in(a, a.MustFixLine,
					fmt.Sprintf("%s found %s that must be fixed, and no fixer succeeded", agentOf(a), report.Plural(a.MustFix, "issue")), runFixer))
			case a.Outcome == bmad.Failed || a.Role == bmad.Inspector && a.Outcome != bmad.Succeeded:
				findings = append(findings, in(a, a.StatusLine, reports+", and no fixer succeeded", runFixer))
			}
		}
		return findings, nil
	},
}
