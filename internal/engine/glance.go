package engine

import (
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
)

// glance returns the size of a change by kind of file. It makes no request, so a file that came without counts adds no lines.
func glance(c *change.Change, results []report.Result) (shares []report.Share) {
	isSpec := map[string]bool{}
	for _, r := range results {
		if r.Gate == spec.Name {
			isSpec[r.Subject] = true
		}
	}
	byKind, edits := map[paths.Kind]report.Share{}, c.Edits(0)
	for _, f := range c.Files {
		kind := paths.KindOf(f.Path)
		if isSpec[f.Path] {
			kind = paths.Specs
		}
		count, _ := edits.Count(f)
		s := byKind[kind]
		byKind[kind] = report.Share{
			Kind: string(kind), Files: s.Files + 1, Additions: s.Additions + count.Additions, Deletions: s.Deletions + count.Deletions,
		}
	}
	for _, kind := range paths.Kinds {
		if share, ok := byKind[kind]; ok {
			shares = append(shares, share)
		}
	}
	return shares
}
