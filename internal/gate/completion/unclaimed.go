package completion

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var changedFilesClaimed = storyRule{
	Info: rule.Info{
		ID: "changed_files_claimed", Gate: Name, Default: report.Warning,
		Summary: "Every changed file is in an artifact or a File List.",
		Doc: "It applies when a change claims any work. Deletions, lock files, the stories and BMAD's own files need no claim. " +
			"Without artifacts, neither does Markdown.",
		Why:     "A file that nobody accounts for is often a leftover, or work outside the story.",
		Example: builderExample(succeeded+`, "files_modified": ["src/price.py"]`, claimsCart),
	},
	Check: func(s *storyCase) ([]report.Finding, error) {
		if s.claims == nil {
			return nil, rule.ErrNotApplicable
		}
		if s.unclaimed == nil {
			return nil, nil
		}
		return []report.Finding{{
			Path: s.unclaimed[0], Involves: s.unclaimed,
			Message: "no artifact or File List accounts for " + report.Some(s.unclaimed),
			Hint:    "claim what belongs to the story, and move the rest to another change",
		}}, nil
	},
}

// unclaimedFiles returns the changed files that no story claims. It returns none if the change makes no new claim, or
// finishes a story of Build's: that has no File List, so any file may be its work.
func (r *run) unclaimedFiles(cases []*storyCase) []string {
	claimed, anyNew, byArtifact := map[string]bool{}, false, false
	for _, s := range cases {
		if s.finishedAt != nil && s.claims == nil && s.Story != nil && s.Story.Template != bmad.Classic {
			return nil
		}
		for _, c := range s.claims {
			anyNew, byArtifact = anyNew || c.isNew, byArtifact || c.artifact != nil
			for _, name := range s.resolve(c.Path, r.changedPaths, matchSuffix) {
				claimed[r.changed[name].Path] = true
			}
		}
	}
	if !anyNew {
		return nil
	}
	var unclaimed []string
	for _, f := range r.change.Files {
		switch {
		case claimed[f.Path], paths.IsLock(f.Path):
		case strings.HasSuffix(f.Path, ".claude/settings.local.json"): // Claude Code saves a person's approvals there
		case f.Status == change.Deleted: // artifacts have no field for deletions
		case !byArtifact && strings.EqualFold(path.Ext(f.Path), ".md"): // plans and notes move along with a story
		case !r.isBookkeeping(f.Path, cases):
			unclaimed = append(unclaimed, f.Path)
		}
	}
	return unclaimed
}

// isBookkeeping reports whether a file belongs to the method rather than to the product.
func (r *run) isBookkeeping(name string, cases []*storyCase) bool {
	if slices.ContainsFunc(cases, func(s *storyCase) bool { return bmad.IsOwnFile(strings.TrimPrefix(name, s.root+"/")) }) {
		return true
	}
	kind, _ := r.classify(name)
	return kind != otherFile || r.isInStoryFolder(name)
}
