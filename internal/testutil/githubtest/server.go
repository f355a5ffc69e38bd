// Package githubtest is a stand-in for GitHub's REST API and its Actions runner.
//
// It serves a real git repository on loopback as acme/shop, where pull request 7 asks to merge the branch feature into
// main. It has the endpoints that Gatepost uses. It enforces GitHub's documented limits, and a request that GitHub
// would reject as invalid fails the test.
package githubtest

import (
	"cmp"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// The server accepts two tokens. Like a job's own, Token cannot see teams.
const (
	Token       = "ghs_githubtest0123456789"
	PolicyToken = "ghs_githubtestpolicy0123"
)

const (
	serverURL = "https://github.example"
	repoURL   = serverURL + "/acme/shop"
)

// Options describes the pull request and the GitHub that hosts it.
type Options struct {
	Title, Body string
	Labels      []string
	LabelledBy  string // who applied the labels; default "maintainer"
	Fork        bool   // the head is in a fork, so the token is read-only
	AskedBy     string // who asked Copilot for the pull request; without one, the author is "author"

	Base  string // the branch to merge into; default "main"
	Trunk string // the base of the stack that the pull request is in, if any
	// ListedFrom is where the base stood when GitHub last looked; default its tip. That is base.sha, and files and commits
	// are listed from there.
	ListedFrom   string
	Merged       bool
	DiffTooLarge bool // the list of files gives 422

	User     string // the owner of a personal token; empty for an app's token
	AppLogin string // who an app's token acts as; default "github-actions[bot]"

	// Permissions adds to, or overrides, author: write and maintainer: admin.
	// Everyone else can read.
	Permissions map[string]string

	Reviews []Review // oldest first
	// Teams holds each member's state, "active" or "pending", by team and login. Only [PolicyToken] can see them.
	Teams map[string]map[string]string
	Runs  []Run // oldest first; the first has the id 1

	Prefix    string // the API's root path, such as /api/v3
	TreeLimit int    // entries in a recursive tree; default 100,000
	Latency   time.Duration

	// OnRequest runs before each request is answered, on the request's goroutine.
	OnRequest func(method, path string)
}

// Server is a running stand-in. It is safe for concurrent use.
type Server struct {
	URL string // the API's root, prefix included

	t     gittest.T
	opts  Options
	repo  *gittest.Repo
	store *store
	mux   *http.ServeMux

	mu        sync.Mutex
	requests  []string
	rejected  []string
	faults    []*injectedFault
	checkRuns []*checkRun
	comments  []*github.IssueComment
	reruns    []string
	lastID    int64
}

// New serves repo until the test ends. Later commits show at once.
func New(t gittest.T, repo *gittest.Repo, opts Options) *Server {
	t.Helper()
	opts.Title = cmp.Or(opts.Title, "A change")
	opts.Base = cmp.Or(opts.Base, "main")
	opts.LabelledBy = cmp.Or(opts.LabelledBy, "maintainer")
	opts.AppLogin = cmp.Or(opts.AppLogin, "github-actions[bot]")
	opts.TreeLimit = cmp.Or(opts.TreeLimit, maxTreeEntries)

	store, err := openStore(repo)
	if err != nil {
		t.Fatalf("githubtest: %v", err)
	}
	s := &Server{t: t, opts: opts, repo: repo, store: store, mux: http.NewServeMux()}
	s.route()
	listener := httptest.NewServer(http.StripPrefix(opts.Prefix, http.HandlerFunc(s.serve)))
	s.URL = listener.URL + opts.Prefix

	t.Cleanup(func() {
		listener.Close()
		if err := store.close(); err != nil {
			t.Fatalf("githubtest: %v", err)
		}
		if len(s.rejected) > 0 {
			t.Fatalf("GitHub would have rejected:\n%s", strings.Join(s.rejected, "\n"))
		}
	})
	return s
}

// Requests lists what was asked so far, as "GET /repos/acme/shop/pulls/7",
// without the prefix or the query.
func (s *Server) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) route() {
	const repo = "/repos/acme/shop"
	for pattern, h := range map[string]handler{
		"/":         func(http.ResponseWriter, *http.Request) error { return errNotFound },
		"GET /user": s.getUser,

		"GET " + repo + "/collaborators/{login}/permission": s.getPermission,

		"GET /orgs/acme/teams/{team}":                     s.getTeam,
		"GET /orgs/acme/teams/{team}/memberships/{login}": s.getMembership,

		"GET " + repo + "/actions/runs":                         s.listRuns,
		"GET " + repo + "/actions/runs/{id}":                    s.getRun,
		"GET " + repo + "/actions/runs/{id}/jobs":               s.listJobs,
		"POST " + repo + "/actions/runs/{id}/rerun-failed-jobs": s.rerun,
		"POST " + repo + "/actions/jobs/{id}/rerun":             s.rerun,

		"GET " + repo + "/pulls/7/reviews":   s.listReviews,
		"GET " + repo + "/pulls/7":           s.getPull,
		"GET " + repo + "/pulls/7/files":     s.listPullFiles,
		"GET " + repo + "/pulls/7/commits":   s.listPullCommits,
		"GET " + repo + "/issues/7/events":   s.listLabelEvents,
		"GET " + repo + "/issues/7/timeline": s.listTimeline,

		"GET " + repo + "/issues/7/comments":       s.listComments,
		"POST " + repo + "/issues/7/comments":      s.createComment,
		"PATCH " + repo + "/issues/comments/{id}":  s.editComment,
		"DELETE " + repo + "/issues/comments/{id}": s.deleteComment,

		"POST " + repo + "/check-runs":              s.createCheckRun,
		"PATCH " + repo + "/check-runs/{id}":        s.updateCheckRun,
		"GET " + repo + "/check-runs/{id}":          s.getCheckRun,
		"GET " + repo + "/commits/{sha}/check-runs": s.listCheckRuns,

		"GET " + repo + "/commits":                 s.listCommits,
		"GET " + repo + "/commits/{ref...}":        s.getCommit,
		"GET " + repo + "/compare/{range...}":      s.compare,
		"GET " + repo + "/git/ref/heads/{name...}": s.getBranch,
		"GET " + repo + "/git/trees/{sha}":         s.getTree,
		"GET " + repo + "/git/blobs/{sha}":         s.getBlob,
	} {
		s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			err := s.authorize(r)
			if err == nil {
				err = h(w, r)
			}
			if err != nil {
				s.refuse(w, r, err)
			}
		})
	}
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, r.Method+" "+r.URL.Path)
	fault := s.nextFault(r)
	s.mu.Unlock()

	select {
	case <-time.After(s.opts.Latency):
	case <-r.Context().Done():
		return
	}
	if s.opts.OnRequest != nil {
		s.opts.OnRequest(r.Method, r.URL.Path)
	}
	if fault == nil {
		s.mux.ServeHTTP(w, r)
		return
	}
	if fault.AfterEffect {
		s.mux.ServeHTTP(httptest.NewRecorder(), r)
	}
	fault.answer(w)
}

func (s *Server) authorize(r *http.Request) error {
	_, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if strings.HasPrefix(r.URL.Path, "/orgs/") && token == Token {
		return errNotFound
	}
	if token != Token && token != PolicyToken {
		return &apiError{http.StatusUnauthorized, "Bad credentials"}
	}
	if s.opts.Fork && r.Method != http.MethodGet {
		return errNoAccess
	}
	return nil
}

func (s *Server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	refusal, ok := errors.AsType[*apiError](err)
	if !ok {
		refusal = &apiError{http.StatusInternalServerError, err.Error()}
	}
	if refusal.status == http.StatusUnprocessableEntity {
		s.mu.Lock()
		s.rejected = append(s.rejected, r.Method+" "+r.URL.Path+": "+refusal.Message)
		s.mu.Unlock()
	}
	_ = reply(w, refusal.status, refusal) // fails only if the client has gone
}
