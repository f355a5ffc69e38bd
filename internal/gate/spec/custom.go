package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// A Custom is a rule that a policy adds. All that it sets must hold.
type Custom struct {
	ID           string          `yaml:"id" jsonschema:"required"` // The name in reports and waivers.
	Severity     report.Severity `yaml:"severity"`                 // Whether a fault blocks. The default is error.
	Hint         string          `yaml:"hint"`                     // How to fix a fault.
	Section      heading         `yaml:"section"`                  // A section that must exist. The expressions then apply to it alone.
	MustMatch    *change.Regexp  `yaml:"must_match"`               // A regular expression that the text must match.
	MustNotMatch *change.Regexp  `yaml:"must_not_match"`           // A regular expression that the text must not match.
	Script       script.Path     `yaml:"script"`                   // The path of a Starlark script that defines check(spec).

	line int
}

// SetLine records where the policy defines the rule.
func (c *Custom) SetLine(line int) { c.line = line }

// Validate refuses a rule that could never fail.
func (c *Custom) Validate() error {
	if c.Section == "" && c.MustMatch == nil && c.MustNotMatch == nil && c.Script == "" {
		return errors.New(`it checks nothing; set "section", "must_match", "must_not_match" or "script"`)
	}
	return rule.ValidateID(c.ID)
}

// rule returns c as a rule whose script is read from the policy's tree.
func (c *Custom) rule(policy change.Tree) Rule {
	program := sync.OnceValues(func() (*script.Program, error) { return script.Load(policy, c.Script) })
	return Rule{Info: CustomRuleInfo(c.ID, cmp.Or(c.Severity, report.Error)), Check: func(s *Spec) ([]report.Finding, error) {
		if text.IsGarbled(fmt.Sprint(c.Section, c.MustMatch, c.MustNotMatch)) {
			return nil, change.UnavailableError(text.GarbledPattern)
		}
		findings := c.checkText(s)
		if slip := gate.SlipInRegexp(c.MustNotMatch); slip != "" && findings == nil {
			return nil, change.UnavailableError("it cannot fire: " + slip)
		}
		if c.Script == "" {
			return findings, nil
		}
		p, err := program()
		if err != nil {
			return findings, err
		}
		scripted, err := p.Spec(s.Path, s.Doc.Text, s.repo.head.tree)
		for _, f := range scripted {
			if f.Path == s.Path && f.Line > 0 {
				f.Source = s.Doc.Line(min(f.Line, s.Doc.LineAt(len(s.Doc.Text))))
			}
			f.Hint = cmp.Or(f.Hint, c.Hint, "see "+report.Code(string(c.Script))+" for what the rule asks")
			findings = append(findings, f)
		}
		return findings, err
	}}
}

func (c *Custom) checkText(s *Spec) []report.Finding {
	where, line, start, content := "the spec", 1, 0, s.Doc.Text
	if c.Section != "" {
		i := -1 // the match with the fewest other words
		for k, section := range s.Doc.Sections {
			if s.hasTitle(k, c.Section) && (i < 0 || len(section.Title) < len(s.Doc.Sections[i].Title)) {
				i = k
			}
		}
		title := report.Code(string(c.Section))
		if i < 0 {
			return []report.Finding{s.finding(1, "the spec has no "+title+" section", cmp.Or(c.Hint, "add a heading "+title+" and fill it in"))}
		}
		section := s.Doc.Sections[i]
		where, line, start, content = "the section "+title, section.Line, section.Body.Start, section.Body.In(content)
	}

	var findings []report.Finding
	if c.MustMatch != nil && !c.MustMatch.MatchString(content) {
		findings = append(findings, s.finding(line,
			fmt.Sprintf("nothing in %s matches %s", where, report.Code(c.MustMatch.String())), cmp.Or(c.Hint, "add text that does")))
	}
	if c.MustNotMatch != nil {
		for _, match := range c.MustNotMatch.FindAllStringIndex(content, -1) {
			found := strings.TrimLeft(content[match[0]:match[1]], " \t\n")
			findings = append(findings, s.finding(s.Doc.LineAt(start+match[1]-len(found)),
				fmt.Sprintf("%s must not match %s", where, report.Code(c.MustNotMatch.String())), cmp.Or(c.Hint, "reword this line")))
		}
	}
	return slices.CompactFunc(findings, func(a, b report.Finding) bool { return a.Line == b.Line && a.Message == b.Message })
}
