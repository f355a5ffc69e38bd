package githubtest

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/google/go-github/v60/github"
)

func (s *Server) listCommits(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	sha, err := s.store.resolve(cmp.Or(query.Get("sha"), "main"))
	if err != nil {
		return err
	}
	args := []string{sha, "--"}
	if path := query.Get("path"); path != "" {
		args = append(args, ":(literal)"+path)
	}
	commits, err := s.store.log(args...)
	if err != nil {
		return err
	}
	return replyPage(w, r, commits)
}

func (s *Server) getCommit(w http.ResponseWriter, r *http.Request) error {
	sha, err := s.requireCommit(r.PathValue("ref"))
	if err != nil {
		return err
	}
	if strings.HasSuffix(r.Header.Get("Accept"), ".sha") {
		_, err := io.WriteString(w, sha)
		return err
	}
	commit, err := s.store.commit(sha)
	if err != nil {
		return err
	}
	parent := emptyTree
	if len(commit.Parents) > 0 {
		parent = commit.Parents[0].GetSHA()
	}
	files, err := s.store.diff(parent, sha)
	if err != nil {
		return err
	}
	commit.Files = page(w, r, atMost(files, maxFiles), commitFilesPage)
	return reply(w, http.StatusOK, commit)
}

// requireCommit resolves ref for the endpoints that call an unknown commit
// invalid rather than not found.
func (s *Server) requireCommit(ref string) (string, error) {
	sha, err := s.store.resolve(ref)
	if errors.Is(err, errNotFound) {
		return "", invalid("No commit found for SHA: %s", ref)
	}
	return sha, err
}

func (s *store) commit(sha string) (*github.RepositoryCommit, error) {
	commits, err := s.log("-1", sha)
	if err != nil {
		return nil, err
	}
	return commits[0], nil
}

func (s *store) log(args ...string) ([]*github.RepositoryCommit, error) {
	out, err := s.git(append([]string{"log", "-z", "--format=%H %T %P%n%B"}, args...)...)
	if err != nil {
		return nil, err
	}
	var commits []*github.RepositoryCommit
	for _, record := range records(out) {
		header, message, _ := strings.Cut(record, "\n")
		shas := strings.Fields(header)
		commit := &github.RepositoryCommit{
			SHA:    new(shas[0]),
			Author: user("author"),
			Commit: &github.Commit{Message: new(strings.TrimRight(message, "\n")), Tree: &github.Tree{SHA: new(shas[1])}},
		}
		for _, parent := range shas[2:] {
			commit.Parents = append(commit.Parents, &github.Commit{SHA: new(parent)})
		}
		commits = append(commits, commit)
	}
	return commits, nil
}
