package guardrail

import (
	"cmp"
	"fmt"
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

// includes reports whether a is this person, or a team of theirs.
func (a Approver) includes(login string, reviews change.Reviews) (bool, error) {
	name := strings.TrimPrefix(string(a), "@")
	if org, team, ok := strings.Cut(name, "/"); ok {
		return reviews.InTeam(org, team, login)
	}
	return strings.EqualFold(name, login), nil
}

func anyOf(approvers []Approver) string {
	return alternatives(mapSlice(approvers, func(a Approver) string { return string(a) }))
}

// approval says which of the approvers has approved, if one has. A failure to learn about one reviewer or team does not
// keep another from counting.
func (k Checker) approval(approvers []Approver, reviews change.Reviews) (reason string, err error) {
	if reviews == nil {
		return "", nil
	}
	approvals, err := reviews.Approvals()
	for _, approval := range approvals {
		if !approval.By.Counts(k.SelfApproval) {
			continue
		}
		for _, approver := range approvers {
			counts, failure := approver.includes(approval.Login, reviews)
			if counts {
				counts, failure = reviews.CanWrite(approval.Login)
			}
			if counts {
				return report.Code(approval.Login) + " approved it", nil
			}
			err = cmp.Or(err, failure)
		}
	}
	return "", err
}
