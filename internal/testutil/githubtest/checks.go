package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/go-github/v60/github"
)

// CheckRun is a check run as it stands after all its updates.
type CheckRun struct {
	Name, HeadSHA, Conclusion string
	Title, Summary            string
	Annotations               []Annotation
}

// Annotation is a check run's note on a line.
type Annotation struct {
	Path                  string
	Line                  int
	Level, Title, Message string
}

type checkRun struct {
	CheckRun
	id                 int64
	status, externalID string
	app                string // the slug
}

// checkRequest is the body of a creation or, without HeadSHA, of an update.
type checkRequest = github.CreateCheckRunOptions

var (
	statuses    = []string{"queued", "in_progress", "completed"}
	conclusions = []string{"success", "failure", "neutral", "cancelled", "skipped", "timed_out", "action_required"}
	levels      = []string{"notice", "warning", "failure"}
)

// CheckRuns returns the check runs of all commits, oldest first.
func (s *Server) CheckRuns() []CheckRun {
	s.mu.Lock()
	defer s.mu.Unlock()
	var runs []CheckRun
	for _, run := range s.checkRuns {
		runs = append(runs, run.CheckRun)
	}
	return runs
}

func (s *Server) createCheckRun(w http.ResponseWriter, r *http.Request) error {
	req, err := s.readCheckRequest(r)
	if err != nil {
		return err
	}
	sha, err := s.requireCommit(req.HeadSHA)
	switch {
	case err != nil:
		return err
	case sha != req.HeadSHA:
		return invalid("head_sha %q is not a full SHA", req.HeadSHA)
	case req.Name == "":
		return invalid("name is missing")
	case req.Output != nil && req.Output.GetTitle() == "":
		return invalid("output.title is missing")
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastID++
	run := &checkRun{CheckRun: CheckRun{HeadSHA: sha}, id: s.lastID, status: "queued", app: strings.TrimSuffix(s.opts.AppLogin, "[bot]")}
	run.apply(req)
	s.checkRuns = append(s.checkRuns, run)
	return reply(w, http.StatusCreated, run.resource())
}

func (s *Server) updateCheckRun(w http.ResponseWriter, r *http.Request) error {
	req, err := s.readCheckRequest(r)
	if err != nil {
		return err
	}
	return s.applyToCheckRun(w, r, req)
}

func (s *Server) applyToCheckRun(w http.ResponseWriter, r *http.Request, req checkRequest) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, run := range s.checkRuns {
		if hasID(r, run.id) {
			run.apply(req)
			return reply(w, http.StatusOK, run.resource())
		}
	}
	return errNotFound
}

func (s *Server) getCheckRun(w http.ResponseWriter, r *http.Request) error {
	return s.applyToCheckRun(w, r, checkRequest{})
}

// listCheckRuns gives the newest run of each name, or all with filter=all.
func (s *Server) listCheckRuns(w http.ResponseWriter, r *http.Request) error {
	sha, err := s.requireCommit(r.PathValue("sha"))
	if err != nil {
		return err
	}
	name, all := r.URL.Query().Get("check_name"), r.URL.Query().Get("filter") == "all"

	s.mu.Lock()
	defer s.mu.Unlock()
	var runs []*github.CheckRun
	listed := map[string]bool{}
	for _, run := range slices.Backward(s.checkRuns) {
		if run.HeadSHA == sha && (name == "" || name == run.Name) && (all || !listed[run.Name]) {
			listed[run.Name] = true
			runs = append(runs, run.resource())
		}
	}
	return reply(w, http.StatusOK, github.ListCheckRunsResults{
		Total: new(len(runs)), CheckRuns: page(w, r, runs, defaultPageSize),
	})
}

func (s *Server) readCheckRequest(r *http.Request) (checkRequest, error) {
	if s.opts.User != "" {
		return checkRequest{}, &apiError{http.StatusForbidden, "You must authenticate via a GitHub App."}
	}
	req, err := decode[checkRequest](r)
	switch {
	case err != nil:
		return req, err
	case req.Status != nil && !slices.Contains(statuses, *req.Status):
		return req, invalid("unknown status %q", *req.Status)
	case req.Conclusion != nil && !slices.Contains(conclusions, *req.Conclusion):
		return req, invalid("unknown conclusion %q", *req.Conclusion)
	case req.Conclusion == nil && (req.GetStatus() == "completed" || req.CompletedAt != nil):
		return req, invalid("a completed check run needs a conclusion")
	case req.Output != nil:
		return req, validateOutput(req.Output)
	}
	return req, nil
}

func validateOutput(output *github.CheckRunOutput) error {
	switch {
	case output.GetSummary() == "":
		return invalid("output.summary is missing")
	case max(len(output.GetSummary()), len(output.GetText())) > maxOutputBytes:
		return invalid("output.summary or output.text is over %d bytes", maxOutputBytes)
	case len(output.Annotations) > maxAnnotations:
		return invalid("%d annotations in one request; the limit is %d", len(output.Annotations), maxAnnotations)
	}
	for _, a := range output.Annotations {
		if problem := annotationProblem(a); problem != "" {
			return invalid("the annotation at %s:%d has %s", a.GetPath(), a.GetStartLine(), problem)
		}
	}
	return nil
}

func annotationProblem(a *github.CheckRunAnnotation) string {
	switch {
	case a.GetPath() == "" || a.GetMessage() == "":
		return "no path or no message"
	case !slices.Contains(levels, a.GetAnnotationLevel()):
		return "an unknown level"
	case a.GetStartLine() < 1 || a.GetEndLine() < a.GetStartLine():
		return "a bad range of lines"
	case a.GetStartLine() != a.GetEndLine() && (a.StartColumn != nil || a.EndColumn != nil):
		return "columns and more than one line"
	case utf8.RuneCountInString(a.GetTitle()) > maxAnnotationTitleRunes:
		return "too long a title"
	case max(len(a.GetMessage()), len(a.GetRawDetails())) > maxAnnotationBytes:
		return "too long a message"
	}
	return ""
}

// apply replaces the fields that req gives, but adds to the annotations.
func (c *checkRun) apply(req checkRequest) {
	c.Name = cmp.Or(req.Name, c.Name)
	c.externalID = cmp.Or(req.GetExternalID(), c.externalID)
	c.status = cmp.Or(req.GetStatus(), c.status)
	if req.Conclusion != nil {
		c.Conclusion, c.status = *req.Conclusion, "completed"
	}
	if req.Output == nil {
		return
	}
	c.Title, c.Summary = cmp.Or(req.Output.GetTitle(), c.Title), req.Output.GetSummary()
	for _, a := range req.Output.Annotations {
		c.Annotations = append(c.Annotations, Annotation{
			Path: a.GetPath(), Line: a.GetStartLine(), Level: a.GetAnnotationLevel(), Title: a.GetTitle(), Message: a.GetMessage(),
		})
	}
}

func (c *checkRun) resource() *github.CheckRun {
	run := &github.CheckRun{
		ID:         &c.id,
		Name:       &c.Name,
		HeadSHA:    &c.HeadSHA,
		ExternalID: &c.externalID,
		Status:     &c.status,
		App:        &github.App{Slug: &c.app},
		HTMLURL:    new(fmt.Sprintf("%s/runs/%d", repoURL, c.id)),
		Output:     &github.CheckRunOutput{Title: &c.Title, Summary: &c.Summary, AnnotationsCount: new(len(c.Annotations))},
	}
	if c.Conclusion != "" {
		run.Conclusion = &c.Conclusion
	}
	return run
}
