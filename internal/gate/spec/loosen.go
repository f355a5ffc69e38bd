package spec

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/report"
)

// Loosens lists, each to follow "this change", what s lets pass that old may not.
func (s Settings) Loosens(old Settings) []string {
	var list []string
	note := func(loosened bool, what string) {
		if loosened {
			list = append(list, what)
		}
	}
	note((s.Paths == nil) != (old.Paths == nil) || !s.Paths.Includes(old.Paths), "changes which files are specs (`spec.paths`)")
	note(!old.Except.Includes(s.Except), "exempts more specs (`spec.except`)")
	note(s.Dialect != old.Dialect && s.Dialect != plain.name, "changes `spec.dialect`")
	note(s.onlyNew() && !old.onlyNew(), "lets old faults in specs pass (`spec.only_new`)")
	note(!old.ExternalPaths.Includes(s.ExternalPaths), "exempts more paths (`spec.external_paths`)")
	for _, id := range RuleIDs() {
		known := old.Headings[sectionRule(id)]
		note(slices.ContainsFunc(s.Headings[sectionRule(id)], func(h heading) bool { return !slices.Contains(known, h) }), "accepts more headings for "+report.Code(id))
	}
	for _, was := range old.Custom {
		i := slices.IndexFunc(s.Custom, func(c Custom) bool { return c.ID == was.ID })
		note(i < 0, "removes the spec rule "+report.Code(was.ID))
		if i >= 0 {
			is := s.Custom[i]
			note(was.Severity != report.Warning && is.Severity == report.Warning, "makes the spec rule "+report.Code(was.ID)+" a warning")
			note(is.demands() != was.demands(), "changes what the spec rule "+report.Code(was.ID)+" asks")
		}
	}
	return list
}

func (c *Custom) demands() string {
	return fmt.Sprintf("%q %q %q %q", c.Section, c.MustMatch, c.MustNotMatch, c.Script)
}
