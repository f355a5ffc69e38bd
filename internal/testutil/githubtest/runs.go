package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-github/v60/github"
)

// A Run is a run of a workflow on the head commit. It has failed unless all its jobs passed.
type Run struct {
	Workflow int64
	Event    string // default "pull_request"
	Branch   string
	Jobs     []RunJob // job n of run 1 has the id 100+n, counting from 0
	// Polls is how often the run must be asked for by its id before it finishes.
	Polls int
}

// A RunJob is a job with at most one step.
type RunJob struct{ Name, Step, Conclusion string }

// Reruns lists what was started again, as "jobs/100" or "runs/1".
func (s *Server) Reruns() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.reruns)
}

// run returns the run with this id. After any re-run, all are in progress.
func (s *Server) run(id int) *github.WorkflowRun {
	run, status, conclusion := s.opts.Runs[id-1], "completed", "success"
	if slices.ContainsFunc(run.Jobs, func(job RunJob) bool { return job.Conclusion != "success" }) {
		conclusion = "failure"
	}
	polls := slices.DeleteFunc(s.Requests(), func(request string) bool { return !strings.HasSuffix(request, fmt.Sprint("/runs/", id)) })
	if len(polls) < run.Polls || s.Reruns() != nil {
		status, conclusion = "in_progress", ""
	}
	return &github.WorkflowRun{
		ID: new(int64(id)), WorkflowID: &run.Workflow, Event: new(cmp.Or(run.Event, "pull_request")),
		HeadBranch: &run.Branch, Status: &status, Conclusion: &conclusion, HTMLURL: new(fmt.Sprint(repoURL, "/actions/runs/", id)),
	}
}

func (s *Server) runID(r *http.Request) (int, error) {
	id, err := strconv.Atoi(r.PathValue("id"))
	if err != nil || id < 1 || id > len(s.opts.Runs) {
		return 0, errNotFound
	}
	return id, nil
}

func (s *Server) listRuns(w http.ResponseWriter, r *http.Request) error {
	var runs []*github.WorkflowRun
	if r.URL.Query().Get("head_sha") == s.repo.SHA("feature") {
		for id := len(s.opts.Runs); id > 0; id-- {
			runs = append(runs, s.run(id))
		}
	}
	return reply(w, http.StatusOK, github.WorkflowRuns{WorkflowRuns: page(w, r, runs, defaultPageSize)})
}

func (s *Server) getRun(w http.ResponseWriter, r *http.Request) error {
	id, err := s.runID(r)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, s.run(id))
}

func (s *Server) listJobs(w http.ResponseWriter, r *http.Request) error {
	id, err := s.runID(r)
	if err != nil {
		return err
	}
	var jobs []*github.WorkflowJob
	run := s.run(id)
	for n, job := range s.opts.Runs[id-1].Jobs {
		if run.GetConclusion() == "" {
			job.Conclusion = ""
		}
		jobs = append(jobs, &github.WorkflowJob{ID: new(int64(100*id + n)), Name: &job.Name, Status: run.Status, Conclusion: &job.Conclusion})
		if job.Step != "" {
			jobs[n].Steps = []*github.TaskStep{{Name: &job.Step, Status: run.Status, Conclusion: &job.Conclusion}}
		}
	}
	return reply(w, http.StatusOK, github.Jobs{Jobs: page(w, r, jobs, defaultPageSize)})
}

func (s *Server) rerun(w http.ResponseWriter, r *http.Request) error {
	_, rest, _ := strings.Cut(r.URL.Path, "/actions/")
	target, _, _ := strings.Cut(rest, "/rerun")
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reruns = append(s.reruns, target)
	w.WriteHeader(http.StatusCreated)
	return nil
}
