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

// A Run is a run of a workflow on the head commit.
type Run struct {
	Workflow   int64
	Event      string   // default "pull_request"
	Conclusion string   // of the run and of all its jobs; empty while it is in progress
	Steps      []string // the only step of each job. Job n of run 1 has the id 100+n, counting from 0
}

// Reruns lists what was started again, as "jobs/100" or "runs/1".
func (s *Server) Reruns() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.reruns)
}

// run returns the run with this id. After any re-run, all are in progress.
func (s *Server) run(id int) *github.WorkflowRun {
	run, status := s.opts.Runs[id-1], "completed"
	if run.Conclusion == "" || s.Reruns() != nil {
		run.Conclusion, status = "", "in_progress"
	}
	return &github.WorkflowRun{
		ID: new(int64(id)), WorkflowID: &run.Workflow, Event: new(cmp.Or(run.Event, "pull_request")),
		Status: &status, Conclusion: &run.Conclusion, HTMLURL: new(fmt.Sprint(repoURL, "/actions/runs/", id)),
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
	for n, name := range s.opts.Runs[id-1].Steps {
		jobs = append(jobs, &github.WorkflowJob{
			ID: new(int64(100*id + n)), Name: new("check"), Status: run.Status, Conclusion: run.Conclusion,
			Steps: []*github.TaskStep{{Name: &name, Status: run.Status, Conclusion: run.Conclusion}},
		})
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
