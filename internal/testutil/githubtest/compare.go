package githubtest

import (
	"errors"
	"net/http"
	"strings"

	"github.com/google/go-github/v60/github"
)

// comparison is what head adds to base, before any limit is applied.
type comparison struct {
	base, head, mergeBase string
	commits               []*github.RepositoryCommit // oldest first
	files                 []*github.CommitFile
}

func (s *store) compare(base, head string) (*comparison, error) {
	var c comparison
	var err error
	if c.base, err = s.resolve(base); err != nil {
		return nil, err
	}
	if c.head, err = s.resolve(head); err != nil {
		return nil, err
	}
	mergeBase, err := s.git("merge-base", c.base, c.head)
	if err != nil {
		return nil, &apiError{http.StatusNotFound, "No common ancestor between " + base + " and " + head + "."}
	}
	c.mergeBase = strings.TrimSpace(mergeBase)
	if c.commits, err = s.log("--reverse", c.base+".."+c.head); err != nil {
		return nil, err
	}
	c.files, err = s.diff(c.mergeBase, c.head)
	return &c, err
}

func (c *comparison) status() string {
	switch {
	case c.base == c.head:
		return "identical"
	case c.mergeBase == c.base:
		return "ahead"
	case c.mergeBase == c.head:
		return "behind"
	}
	return "diverged"
}

func (s *Server) compare(w http.ResponseWriter, r *http.Request) error {
	base, head, ok := strings.Cut(r.PathValue("range"), "...")
	if !ok {
		return errNotFound
	}
	c, err := s.store.compare(base, head)
	if err != nil {
		return err
	}
	baseCommit, baseErr := s.store.commit(c.base)
	mergeBase, mergeBaseErr := s.store.commit(c.mergeBase)
	behind, behindErr := s.store.log(c.head + ".." + c.base)
	if err := errors.Join(baseErr, mergeBaseErr, behindErr); err != nil {
		return err
	}

	result := github.CommitsComparison{
		Status:          new(c.status()),
		BaseCommit:      baseCommit,
		MergeBaseCommit: mergeBase,
		AheadBy:         new(len(c.commits)),
		BehindBy:        new(len(behind)),
		TotalCommits:    new(len(c.commits)),
		Commits:         c.commits[max(len(c.commits)-maxCommits, 0):],
	}
	if query := r.URL.Query(); query.Has("page") || query.Has("per_page") {
		result.Commits = page(w, r, c.commits, defaultPageSize)
	}
	if queryInt(r, "page") <= 1 {
		result.Files = atMost(c.files, maxComparedFiles)
	}
	return reply(w, http.StatusOK, result)
}
