package completion

import (
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var changedFilesClaimed = storyRule{
	Info: rule.Info{
		ID: "changed_files_claimed", Gate: Name, Default: report.Warning,
		Summary: "Every changed file is in an artifact or a File List.",
		Doc:     "It applies when a change claims any work. Deletions, lock files and the stories themselves need no claim.",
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

// unclaimedFiles returns the changed files that no story accounts for, if any story
// claims work in this change.
func (r *run) unclaimedFiles(cases []*storyCase) []string {
	claimed, active := map[string]bool{}, false
	for _, s := range cases {
		for _, c := range s.claims {
			active = active || c.isNew
			for _, name := range s.resolve(c.Path, r.touched, matchSuffix) {
				claimed[r.changed[name].Path] = true
			}
		}
	}
	var strays []string
	for _, f := range r.change.Files {
		kind, _ := r.classify(f.Path)
		_, atHome := r.project(f.Path)
		// Artifacts have no field for deletions.
		if active && !claimed[f.Path] && kind == otherFile && !atHome && !paths.IsLock(f.Path) && f.Status != change.Deleted {
			strays = append(strays, f.Path)
		}
	}
	return strays
}
