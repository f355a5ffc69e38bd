package guardrail

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A Condition holds when all the keys that it sets do. Each key lists alternatives.
type Condition struct {
	Label      []string        `yaml:"label,omitempty,flow"`       // Labels of the pull request.
	Author     []string        `yaml:"author,omitempty,flow"`      // Logins of its author.
	HeadBranch []string        `yaml:"head_branch,omitempty,flow"` // Globs of its branch. This never holds for a fork.
	Title      *change.Regexp  `yaml:"title,omitempty"`            // A regular expression that its title must match.
	ApprovedBy []Approver      `yaml:"approved_by,omitempty,flow"` // Logins and @org/team names, of whom one must approve the head commit.
	OnlyPaths  change.Patterns `yaml:"only_paths,omitempty,flow"`  // Patterns that must cover every changed file.
}

// Validate refuses a condition that would always hold.
func (u Condition) Validate() error {
	if u.isEmpty() {
		return errors.New(`it would always hold; set "label", "author", "head_branch", "title", "approved_by" or "only_paths"`)
	}
	if u.ApprovedBy != nil && len(u.ApprovedBy) == 0 {
		return errors.New(`"approved_by" names nobody; list logins or teams, or remove it`)
	}
	if slices.ContainsFunc(u.HeadBranch, func(glob string) bool { return !doublestar.ValidatePattern(glob) }) {
		return errors.New(`"head_branch" is malformed; close every [ and {`)
	}
	return validateNoCaptures(change.Selector{Except: u.OnlyPaths})
}

func (u Condition) isEmpty() bool {
	return len(u.Label)+len(u.Author)+len(u.HeadBranch)+len(u.ApprovedBy)+len(u.OnlyPaths) == 0 && u.Title == nil
}

// Exemptions says in words when g is waived, as the end of a sentence that begins with its check. It is "" if g never is.
func (g Guardrail) Exemptions() string {
	if g.Unless == nil {
		return ""
	}
	return ", unless " + report.Join(mapSlice(g.Unless, Condition.words), "or")
}

func (u Condition) words() string {
	var parts []string
	if u.Author != nil {
		parts = append(parts, "the author is "+alternatives(u.Author))
	}
	if u.HeadBranch != nil {
		parts = append(parts, "the branch matches "+alternatives(u.HeadBranch))
	}
	if u.Title != nil {
		parts = append(parts, "the title matches "+quote(u.Title))
	}
	if u.OnlyPaths != nil {
		parts = append(parts, "only files matching "+alternatives(u.OnlyPaths)+" change")
	}
	if u.Label != nil {
		parts = append(parts, "it has the label "+alternatives(u.Label))
	}
	if u.ApprovedBy != nil {
		parts = append(parts, "it is approved by "+anyOf(u.ApprovedBy))
	}
	return report.Join(parts, "and")
}

// exemption says which of g's conditions holds, if one does. A condition that
// could not be checked does not hold.
func (k Checker) exemption(g Guardrail, c *change.Change) (reason string, err error) {
	for _, u := range g.Unless {
		reasons, failure := k.holds(u, c)
		if err = cmp.Or(err, failure); reasons != nil {
			return "exempt because " + report.Join(reasons, "and"), nil
		}
	}
	return "", err
}

// holds returns a reason for each of u's keys, or nil if one does not hold.
func (k Checker) holds(u Condition, c *change.Change) (reasons []string, err error) {
	if u.Author != nil {
		if c.Author == "" || !containsFold(u.Author, c.Author) {
			return nil, nil
		}
		reasons = append(reasons, "the author is "+report.Code(c.Author))
	}
	if u.HeadBranch != nil {
		matches := func(glob string) bool { return c.Branch() != "" && doublestar.MatchUnvalidated(glob, c.Branch()) }
		if c.Branch == nil || !slices.ContainsFunc(u.HeadBranch, matches) {
			return nil, nil
		}
		reasons = append(reasons, "the branch is "+report.Code(c.Branch()))
	}
	if u.Title != nil {
		if title, ok := c.Texts[change.TitleText]; !ok || !u.Title.MatchString(title) {
			return nil, nil
		}
		reasons = append(reasons, "the title matches "+quote(u.Title))
	}
	if u.OnlyPaths != nil {
		if slices.ContainsFunc(c.Files, change.Selector{Except: u.OnlyPaths}.Picks) {
			return nil, nil
		}
		reasons = append(reasons, "only files matching "+alternatives(u.OnlyPaths)+" changed")
	}
	if u.Label != nil {
		labels, err := k.labels(c)
		i := slices.IndexFunc(labels, func(label string) bool { return containsFold(u.Label, label) })
		if i < 0 {
			return nil, err
		}
		reasons = append(reasons, "it has the label "+report.Code(labels[i]))
	}
	if u.ApprovedBy != nil {
		login, _, err := k.approval(u.ApprovedBy, c.Reviews)
		if login == "" {
			return nil, err
		}
		reasons = append(reasons, report.Code(login)+" approved it")
	}
	return reasons, nil
}

// offerExemption adds to the hints of r's blocking findings which label or approval would exempt c from g.
func (k Checker) offerExemption(r *report.Result, g Guardrail, c *change.Change) {
	ways := k.waysToExempt(g, c)
	if ways == nil {
		return
	}
	offer := "to be exempt, get " + strings.Join(ways, ", or ")
	for i, f := range r.Findings {
		switch {
		case f.Severity != report.Error && !k.WarningsBlock:
		case f.Hint == "":
			r.Findings[i].Hint = offer
		default:
			r.Findings[i].Hint = strings.TrimSuffix(f.Hint, ".") + "; or, " + offer
		}
	}
}

// waysToExempt words those of g's conditions that lack nothing but what people can grant: a label, an approval or both.
func (k Checker) waysToExempt(g Guardrail, c *change.Change) (ways []string) {
	for _, u := range g.Unless {
		var grants []string
		if u.Label != nil {
			label := "the label " + alternatives(u.Label)
			if !k.SelfApproval {
				label += " from a second person"
			}
			grants = append(grants, label)
		}
		if u.ApprovedBy != nil {
			approval := k.wayToApproval(u.ApprovedBy, c)
			if approval == "" {
				continue
			}
			grants = append(grants, approval)
		}
		u.Label, u.ApprovedBy = nil, nil
		if rest, _ := k.holds(u, c); grants != nil && (u.isEmpty() || rest != nil) { // the other keys cannot fail
			ways = append(ways, report.Join(grants, "and"))
		}
	}
	return ways
}

// labels returns the labels that a second person applied or, under self-approval, any person.
func (k Checker) labels(c *change.Change) ([]string, error) {
	if c.Labels == nil {
		return nil, nil
	}
	labels, err := c.Labels()
	var names []string
	for _, label := range labels {
		if label.AppliedBy.Counts(k.SelfApproval) {
			names = append(names, label.Name)
		}
	}
	return names, err
}

// containsFold ignores case, as GitHub does in logins and labels.
func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}
