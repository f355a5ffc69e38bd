package spec

import (
	"fmt"
	"slices"

	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
)

func (s Gate) Loosens(other gate.Gate) (list gate.Loosenings) {
	old := other.(Gate)
	list.If((s.Paths == nil) != (old.Paths == nil) || !s.Paths.Includes(old.Paths), "changes which files are specs (`spec.paths`)")
	list.If(!old.Except.Includes(s.Except), "exempts more specs (`spec.except`)")
	list.If(s.Dialect != old.Dialect && s.Dialect != plain.name, "changes `spec.dialect`")
	list.If(s.onlyNew() && !old.onlyNew(), "lets old faults in specs pass (`spec.only_new`)")
	list.If(!old.ExternalPaths.Includes(s.ExternalPaths), "exempts more paths (`spec.external_paths`)")
	for _, id := range sectionRule("").Choices() {
		known := old.Headings[sectionRule(id)]
		list.If(slices.ContainsFunc(s.Headings[sectionRule(id)], func(h heading) bool { return !slices.Contains(known, h) }), "accepts more headings for "+report.Code(id))
	}
	for _, was := range old.Custom {
		i := slices.IndexFunc(s.Custom, func(c Custom) bool { return c.ID == was.ID })
		list.If(i < 0, "removes the spec rule "+report.Code(was.ID))
		if i >= 0 {
			is := s.Custom[i]
			list.If(was.Severity != report.Warning && is.Severity == report.Warning, "makes the spec rule "+report.Code(was.ID)+" a warning")
			list.If(is.demands() != was.demands(), "changes what the spec rule "+report.Code(was.ID)+" asks")
		}
	}
	return list
}

func (c *Custom) demands() string {
	return fmt.Sprintf("%q %q %q %q", c.Section, c.MustMatch, c.MustNotMatch, c.Script)
}
