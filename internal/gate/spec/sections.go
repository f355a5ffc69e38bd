package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var acceptanceCriteriaPresent = Rule{
	Info: rule.Info{
		ID: acceptance.rule, Gate: Name, Default: report.Error, FollowsHouse: true,
		Summary: "The spec has a section of acceptance criteria.",
		Doc: `A section is a heading of any level or a label, in any letter case. "Success criteria", "Definition of done" and ` +
			"scenarios count too. `spec.headings` adds more spellings.",
		Why:     "Without them, neither the agent nor the reviewer can tell when the work is done.",
		Example: example("The acceptance criteria are obvious.", "## Acceptance criteria\n\n- An empty cart totals zero."),
	},
	Check: func(s *Spec) ([]report.Finding, error) { return s.require(&acceptance) },
}

var outOfScopePresent = Rule{
	Info: rule.Info{
		ID: outOfScope.rule, Gate: Name, Default: report.Error, FollowsHouse: true,
		Summary: "The spec has a section on what is out of scope.",
		Doc: "\"Non-goals\", \"Exclusions\" and \"What we're not doing\" count too, as a heading or a label. `spec.headings` adds more " +
			"spellings.",
		Why:     "An agent that is given no boundary builds more than was asked for.",
		Example: example("## Scope\n\nTotals and tax.", "## Scope\n\nTotals and tax.\n\n**Non-goals:** coupons."),
	},
	Check: func(s *Spec) ([]report.Finding, error) { return s.require(&outOfScope) },
}

var testedViaPresent = Rule{
	Info: rule.Info{
		ID: testedVia.rule, Gate: Name, Default: report.Error, FollowsHouse: true,
		Summary: "The spec says how the change is tested, in a section or in a sentence.",
		Doc:     `A section such as "Testing" or "Verification" counts, and so does a sentence that names the tests.`,
		Why:     "An agent left to choose how its work is checked chooses the easiest way.",
		Example: example("Totals include tax.", "Totals include tax. This is covered by unit tests."),
	},
	Check: func(s *Spec) ([]report.Finding, error) { return s.require(&testedVia) },
}

var sectionsFilled = Rule{
	Info: rule.Info{
		ID: "sections_filled", Gate: Name, Default: report.Warning,
		Summary: "The required sections hold more than a comment or a stub.",
		Doc: "It applies to the sections on acceptance criteria, scope and testing. The stub that `spec auto-fix` writes counts as " +
			"empty.",
		Why:     "An empty heading satisfies the rule that asks for it, and tells the builder nothing.",
		Example: example("## Out of scope\n\n<!-- What is left out? -->", "## Out of scope\n\nCoupons."),
	},
	Check: func(s *Spec) ([]report.Finding, error) {
		var findings []report.Finding
		for _, tp := range topics {
			found := s.sectionsOn[tp]
			if len(found) > 0 && !slices.ContainsFunc(found, func(i int) bool { return s.filled(i, tp) }) {
				section := s.Doc.Sections[found[0]]
				findings = append(findings, s.finding(section.Line, fmt.Sprintf("the section %s is empty", report.Code(section.Title)), tp.advice))
			}
		}
		slices.SortStableFunc(findings, func(a, b report.Finding) int { return a.Line - b.Line })
		return findings, nil
	},
}

// stub is the text that auto-fix puts under a new heading.
const stub = "To be written."

// require returns a finding unless the spec, a fragment or a companion covers the topic.
func (s *Spec) require(tp *topic) ([]report.Finding, error) {
	if s.covers(tp) {
		return nil, nil
	}
	for _, siblings := range []func() ([]*Spec, error){s.fragments, s.companions} {
		specs, err := siblings()
		if err != nil || slices.ContainsFunc(specs, func(sibling *Spec) bool { return sibling.covers(tp) }) {
			return nil, err
		}
	}
	if tp == &acceptance {
		if exempt, err := s.needsNoCriteria(); exempt || err != nil {
			return nil, cmp.Or[error](err, errNeedsNoCriteria)
		}
	}
	return []report.Finding{s.finding(1,
		fmt.Sprintf("the spec has no %s section", report.Code(tp.heading)),
		fmt.Sprintf("add %s and %s", report.Code("## "+tp.heading), tp.advice))}, nil
}

func (s *Spec) covers(tp *topic) bool {
	return s.sectionsOn[tp] != nil || s.hasPlainLabel(tp) || tp == &testedVia && saysHowTested(s.Doc.Prose)
}

// hasPlainLabel recognises a label that is not bold, with only the topic before the colon: "Out of scope: imports".
func (s *Spec) hasPlainLabel(tp *topic) bool {
	const longestLabel = 40
	at := 0
	for line := range strings.Lines(s.Doc.Prose) {
		start := at
		at += len(line)
		colon := strings.IndexAny(line[:min(len(line), longestLabel)], ":：")
		if colon < 0 {
			continue
		}
		label := strings.Join(readTitle(line[:colon]), " ")
		if tp.hasPhrase(label) && s.hasTextAfter(start+colon) {
			return true
		}
	}
	return false
}

// hasTextAfter reports whether real content follows a colon, rather than a stand-in or the next heading.
func (s *Spec) hasTextAfter(colon int) bool {
	rest := strings.TrimLeft(s.Doc.Prose[colon:], ":： \t\n")
	line, _, _ := strings.Cut(rest, "\n")
	return rest != "" && !markdown.IsStandIn(line) && !strings.HasPrefix(s.Doc.Line(s.Doc.LineAt(len(s.Doc.Prose)-len(rest))), "#")
}

// findSections returns the indexes of the sections on each topic.
func (s *Spec) findSections() map[*topic][]int {
	found := make(map[*topic][]int, len(topics))
	for _, tp := range topics {
		spellings := s.settings.Headings[sectionRule(tp.rule)]
		for i, t := range s.titles {
			isOwnLabel := t.label && len(t.parts) == 1 && s.dialect.labels[t.parts[0]] == tp
			if isOwnLabel || t.isAbout(tp) || slices.ContainsFunc(spellings, func(h heading) bool { return s.hasTitle(i, h) }) {
				found[tp] = append(found[tp], i)
			}
		}
	}
	return found
}

// hasTitle reports whether section i has a title given in the policy. The spec's own title may mention anything, so it
// must match exactly.
func (s *Spec) hasTitle(i int, spelling heading) bool {
	title, want := strings.Join(text.Words(s.Doc.Sections[i].Title), " "), strings.Join(text.Words(string(spelling)), " ")
	switch {
	case s.titles[i].isSpecTitle:
		return title == want
	case strings.ContainsFunc(want, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }):
		return strings.Contains(title, want)
	default:
		before, _, found := strings.Cut(" "+title+" ", " "+want+" ")
		return found && !negations.hasAny(strings.Fields(before))
	}
}

// hasOnlyEmptySubsections reports whether section i holds only a template's empty subheadings on the same topic.
func (s *Spec) hasOnlyEmptySubsections(i int, tp *topic) bool {
	body := s.Doc.Sections[i].Body
	for i++; i < len(s.titles) && s.Doc.Sections[i].Body.Start <= body.End; i++ {
		sub := s.Doc.Sections[i]
		start := s.Doc.LineSpan(sub.Line).Start
		if start < body.Start || start >= body.End {
			break
		}
		if sub.Filled || !s.titles[i].isAbout(tp) || tp == &acceptance || strings.TrimSpace(s.Doc.Prose[body.Start:start]) != "" {
			return false // the title of a scenario is itself a criterion
		}
		body.Start = sub.Body.End
	}
	return body.Start >= body.End
}

// filled reports whether section i says anything on its topic.
func (s *Spec) filled(i int, tp *topic) bool {
	section := s.Doc.Sections[i]
	body := strings.TrimLeft(section.Body.In(s.Doc.Prose), " \t\n:")
	if !section.Filled || strings.TrimSpace(body) == stub || s.hasOnlyEmptySubsections(i, tp) {
		return false
	}
	// An empty label's body runs on into the next label, which does not count if it is on another topic.
	next := i + 1
	if !section.IsLabel() || next == len(s.titles) || s.Doc.Sections[next].Line != s.Doc.LineAt(section.Body.End-len(body)) {
		return true
	}
	return !slices.ContainsFunc(topics, func(other *topic) bool { return other != tp && s.titles[next].isAbout(other) })
}
