package github

import (
	"slices"
	"strings"
	"sync"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// reviews implements [change.Reviews].
type reviews struct {
	*conversation
	approvals func() ([]change.Approval, error)
	members   lazy.Map[[3]string, bool] // by organisation, team and login
	teams     lazy.Map[[2]string, *github.Team]
}

func newReviews(talk *conversation, head string) *reviews {
	r := &reviews{conversation: talk}
	r.approvals = sync.OnceValues(func() ([]change.Approval, error) { return r.approvalsOf(head) })
	return r
}

func (r *reviews) Approvals() ([]change.Approval, error) { return r.approvals() }

// approvalsOf goes by each reviewer's last verdict. A review that only comments leaves the verdict before it standing.
func (r *reviews) approvalsOf(head string) ([]change.Approval, error) {
	c := r.client
	fetch := func(page github.ListOptions) ([]*github.PullRequestReview, *github.Response, error) {
		return c.API.PullRequests.ListReviews(r.ctx, c.Owner, c.Repo, r.pull, &page)
	}
	listed, err := pagesInBudget(c, "read the reviews", ReadPulls, fetch)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(listed, func(a, b *github.PullRequestReview) int { // one that was begun early can be submitted late
		return a.GetSubmittedAt().Compare(b.GetSubmittedAt().Time)
	})
	var approvals []change.Approval
	decided := map[string]bool{}
	for _, review := range slices.Backward(listed) {
		login, state := review.GetUser().GetLogin(), review.GetState()
		if login == "" || decided[strings.ToLower(login)] || state == "COMMENTED" || state == "PENDING" {
			continue
		}
		decided[strings.ToLower(login)] = true
		if state == "APPROVED" && review.GetCommitID() == head {
			party, err := r.partyOf(review.GetUser())
			if err != nil {
				return nil, err
			}
			approvals = append(approvals, change.Approval{Login: login, By: party})
		}
	}
	return approvals, nil
}

func (r *reviews) InTeam(org, team, login string) (bool, error) {
	return r.members.Get([3]string{org, team, login}, func() (bool, error) {
		api := r.client.policyAPI
		membership, _, err := api.Teams.GetTeamMembershipBySlug(r.ctx, org, team, login)
		if IsNotFound(err) { // GitHub says the same of an outsider and of a team that the token cannot see
			_, err = r.teams.Get([2]string{org, team}, func() (*github.Team, error) {
				found, _, err := api.Teams.GetTeamBySlug(r.ctx, org, team)
				return found, err
			})
		}
		return membership.GetState() == "active", Explain("read the team "+report.Code("@"+org+"/"+team), readTeams, err)
	})
}
