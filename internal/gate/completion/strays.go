package completion

import (
	"path"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

var changedFilesClaimed = rule{
	Rule:    report.Rule{ID: "changed_files_claimed", Doc: "Every changed file is in an artifact or a File List.", Severity: report.Warning},
	applies: func(s *storyCase) bool { return s.claims != nil },
	check: func(s *storyCase) ([]report.Finding, error) {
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

// lockFiles change as a side effect of a manifest.
var lockFiles = []string{"go.sum", "package-lock.json", "pnpm-lock.yaml", "bun.lockb"}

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
		kind, _ := r.Settings.classify(f.Path)
		_, atHome := r.Settings.project(f.Path)
		locks := path.Ext(f.Path) == ".lock" || slices.Contains(lockFiles, path.Base(f.Path))
		// Artifacts have no field for deletions.
		if active && !claimed[f.Path] && kind == otherFile && !atHome && !locks && f.Status != change.Deleted {
			strays = append(strays, f.Path)
		}
	}
	return strays
}
