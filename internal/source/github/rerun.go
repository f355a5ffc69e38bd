package github

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"
)

const (
	pollInterval = 15 * time.Second
	maxPolls     = 120 // of one run, which keeps a long timeout within the budget of requests
)

// A Run is a workflow run in which Gatepost failed or has yet to finish.
type Run struct {
	URL string
	// Unfinished reports that some job is still going. GitHub re-runs nothing until all are done.
	Unfinished bool

	id   int64
	jobs []int64 // Gatepost's
}

// UnpassedRuns returns the runs that stand between a pull request's head and a passing Gatepost job.
func (c *Client) UnpassedRuns(ctx context.Context, number int) ([]Run, error) {
	pull, err := c.pull(ctx, number)
	if err != nil {
		return nil, err
	}
	latest, err := c.latestRuns(ctx, pull.GetHead().GetSHA())
	if err != nil {
		return nil, err
	}
	runs, err := inParallel(len(latest), func(i int) (Run, error) { return c.unpassedJobs(ctx, latest[i]) })
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(runs, func(r Run) bool { return r.jobs == nil }), nil
}

// latestRuns returns, for each workflow and pull request event, the newest run on head, unless that passed.
func (c *Client) latestRuns(ctx context.Context, head string) (latest []*github.WorkflowRun, _ error) {
	runs, err := AllPages(func(page github.ListOptions) ([]*github.WorkflowRun, *github.Response, error) {
		options := &github.ListWorkflowRunsOptions{HeadSHA: head, ListOptions: page}
		list, reply, err := c.API.Actions.ListRepositoryWorkflowRuns(ctx, c.Owner, c.Repo, options)
		if err != nil {
			return nil, reply, err
		}
		return list.WorkflowRuns, reply, nil
	})
	slices.SortFunc(runs, func(a, b *github.WorkflowRun) int { return cmp.Compare(b.GetID(), a.GetID()) })
	type series struct {
		workflow      int64
		event, branch string
	}
	seen := map[series]bool{}
	for _, run := range runs {
		key := series{run.GetWorkflowID(), run.GetEvent(), run.GetHeadBranch()}
		if !seen[key] && strings.HasPrefix(key.event, "pull_request") && run.GetConclusion() != "success" {
			latest = append(latest, run)
		}
		seen[key] = true
	}
	return latest, Explain("list the workflow runs", WriteActions, err)
}

func (c *Client) unpassedJobs(ctx context.Context, run *github.WorkflowRun) (Run, error) {
	jobs, err := AllPages(func(page github.ListOptions) ([]*github.WorkflowJob, *github.Response, error) {
		options := &github.ListWorkflowJobsOptions{ListOptions: page}
		list, reply, err := c.API.Actions.ListWorkflowJobs(ctx, c.Owner, c.Repo, run.GetID(), options)
		if err != nil {
			return nil, reply, err
		}
		return list.Jobs, reply, nil
	})
	found := Run{URL: run.GetHTMLURL(), Unfinished: run.GetStatus() != "completed", id: run.GetID()}
	for _, job := range jobs {
		// A check run such as Gatepost's own report can be listed as a job that failed in no step.
		isCheckRun := job.GetConclusion() == "failure" && len(job.Steps) == 0
		if isUnpassed(job.GetConclusion()) && !isCheckRun && isGatepost(job) {
			found.jobs = append(found.jobs, job.GetID())
		}
	}
	return found, Explain("list a workflow run's jobs", WriteActions, err)
}

// isGatepost goes by names, since the API does not say which action a step uses. A step with no name is called after its action.
func isGatepost(job *github.WorkflowJob) bool {
	ours := func(name string) bool { return strings.Contains(strings.ToLower(name), "gatepost") }
	return ours(job.GetName()) || slices.ContainsFunc(job.Steps, func(step *github.TaskStep) bool {
		return ours(step.GetName()) && isUnpassed(step.GetConclusion())
	})
}

// isUnpassed reports whether a job or a step failed, was stopped, or has no conclusion yet.
func isUnpassed(conclusion string) bool {
	return slices.Contains([]string{"failure", "cancelled", "timed_out", ""}, conclusion)
}

// Await waits until a run has finished.
func (c *Client) Await(ctx context.Context, run Run) error {
	for range maxPolls {
		if !pause(ctx, pollInterval) {
			break
		}
		if going, err := c.isGoing(ctx, run); !going {
			return Explain("wait for a workflow run", WriteActions, err)
		}
	}
	return errors.New(run.URL + " has not finished; if it fails, re-run it or post the waiver again")
}

func (c *Client) isGoing(ctx context.Context, run Run) (bool, error) {
	now, _, err := c.API.Actions.GetWorkflowRunByID(ctx, c.Owner, c.Repo, run.id)
	return err == nil && now.GetStatus() != "completed", err
}

// Rerun starts Gatepost's failed job again. Where a run has several, all its failed jobs start again, because GitHub
// refuses a second request while the first is under way.
func (c *Client) Rerun(ctx context.Context, run Run) error {
	start := func() (err error) {
		if len(run.jobs) == 1 {
			_, err = c.API.Actions.RerunJobByID(ctx, c.Owner, c.Repo, run.jobs[0])
		} else {
			_, err = c.API.Actions.RerunFailedJobsByID(ctx, c.Owner, c.Repo, run.id)
		}
		if errors.Is(err, ErrEmptyReply) { // a success has nothing more to say
			return nil
		}
		return err
	}
	started := func() (bool, error) { return c.isGoing(ctx, run) }
	return Explain("start the job again", WriteActions, WriteOnce(ctx, start, started))
}
