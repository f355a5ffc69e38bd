package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// A Setting is what the layers of a policy make of one rule or guardrail.
type Setting struct {
	ID       string     `json:"id"`
	Severity rule.Level `json:"severity"`
	Origin   string     `json:"origin"` // the layer and line that set it, or "default"
	Locked   bool       `json:"locked"`

	key  string // as in Policy.held
	file string
}

// Settings returns the setting of every guardrail, and then of every rule.
func (p *Policy) Settings() (all []Setting) {
	add := func(prefix, id string, level rule.Level, at place) {
		s := Setting{ID: id, Severity: level, Origin: "default", Locked: p.held[prefix+id], key: prefix + id, file: at.file}
		if at.file != "" {
			s.Origin = fmt.Sprintf("%s:%d", at.file, at.line)
		}
		all = append(all, s)
	}
	for list, key := range guardrailKeys {
		for _, g := range slices.Concat(p.guardrailLists()[list], p.off[list]) {
			add(key+".", idOf(g), g.Setting(), place{g.File, g.Line})
		}
	}
	names := catalog.Names()
	for _, r := range p.builtIn() {
		at := p.placeOf(r)
		if !slices.Contains(names, r.ID) {
			at = cmp.Or(p.places[customKey+"."+r.ID], at)
		}
		add(rulesPrefix, r.ID, p.levelOf(r), at)
	}
	return all
}

// Attribute says, of each result that did not pass and whose rule a parent set, where that rule lives.
func (p *Policy) Attribute(results []report.Result) {
	if p.parents == nil {
		return
	}
	for _, s := range p.Settings() {
		for i, r := range results {
			sameKind := r.IsGuardrail != strings.HasPrefix(s.key, rulesPrefix)
			if r.Rule == s.ID && sameKind && r.Status != report.Passed && slices.Contains(p.parents, s.file) {
				results[i].Source = strings.TrimPrefix(r.Source+", from "+s.Origin, ", from ")
			}
		}
	}
}

// A Listing is the effective policy, as `gatepost policy show` prints it.
type Listing struct {
	Version int       `json:"version"`
	Rules   []Setting `json:"rules"`
	Notes   []string  `json:"notes,omitempty"`
}

// Listing returns the settings, with a note on each line that a lock overrules.
func (p *Policy) Listing() Listing {
	return Listing{formatVersion, p.Settings(), append(p.Notes(), asNotes(p.ignored)...)}
}

// Text returns the listing as a table.
func (l Listing) Text() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RULE\tSEVERITY\tLOCKED\tORIGIN")
	for _, s := range l.Rules {
		locked := "no"
		if s.Locked {
			locked = "yes"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", s.ID, s.Severity, locked, s.Origin)
	}
	for _, note := range l.Notes {
		fmt.Fprintln(table, "Note:", note)
	}
	_ = table.Flush() // a Builder does not fail
	return out.String()
}
