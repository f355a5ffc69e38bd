package guardrail

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// An Approver is a login, with or without an @, or a team as @org/team.
type Approver string

var approverForm = lazy.Regexp(`^(?:@?\w[\w-]*|@\w[\w-]*/\w[\w.-]*)$`)

// UnmarshalText reads an approver from a policy.
func (a *Approver) UnmarshalText(text []byte) error {
	if !approverForm().Match(text) {
		return fmt.Errorf(`%q is neither a person's login nor a team; write a team in quotes, as in "@acme/database"`, text)
	}
	*a = Approver(text)
	return nil
}

func (a Approver) name() string { return strings.TrimPrefix(string(a), "@") }

// includes reports whether a is this person, or a team of theirs.
func (a Approver) includes(login string, reviews change.Reviews) (bool, error) {
	if org, team, ok := strings.Cut(a.name(), "/"); ok {
		return reviews.InTeam(org, team, login)
	}
	return strings.EqualFold(a.name(), login), nil
}

func anyOf(approvers []Approver) string {
	return alternatives(mapSlice(approvers, func(a Approver) string { return string(a) }))
}

// wayToApproval words the approval that c lacks. It is "" if only the author is named, whom GitHub does not let approve.
func (k Checker) wayToApproval(approvers []Approver, c *change.Change) string {
	approvers = slices.DeleteFunc(slices.Clone(approvers), func(a Approver) bool { return strings.EqualFold(a.name(), c.Author) })
	if len(approvers) == 0 {
		return ""
	}
	way := "an approval of the latest commit from " + anyOf(approvers)
	if c.Reviews == nil {
		return way
	}
	_, refusals, _ := k.approval(approvers, c.Reviews) // the result's reason gives any error
	// A run that a review starts does not replace the one that failed.
	return way + " (" + strings.Join(append([]string{"then re-run the job"}, refusals...), "; ") + ")"
}

// approval returns the login of an approver who has approved, or else says why the approvals that they gave do not count.
// A failure to learn about one reviewer or team does not keep another from counting.
func (k Checker) approval(approvers []Approver, reviews change.Reviews) (login string, refusals []string, err error) {
	if reviews == nil {
		return "", nil, nil
	}
	approvals, err := reviews.Approvals()
	for _, approval := range approvals {
		isNamed := approval.By != change.Bot && slices.ContainsFunc(approvers, func(a Approver) bool {
			included, failure := a.includes(approval.Login, reviews)
			err = cmp.Or(err, failure)
			return included
		})
		if !isNamed {
			continue
		}
		refusal := "that of " + report.Code(approval.Login) + " does not count, as it needs "
		if !approval.By.Counts(k.SelfApproval) {
			refusals = append(refusals, refusal+"a second person")
			continue
		}
		switch allowed, failure := reviews.CanWrite(approval.Login); {
		case allowed:
			return approval.Login, nil, nil
		case failure != nil:
			err = cmp.Or(err, failure)
		default:
			refusals = append(refusals, refusal+"write access")
		}
	}
	return "", refusals, err
}
