package githubtest

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/google/go-github/v60/github"
)

func (s *Server) getBranch(w http.ResponseWriter, r *http.Request) error {
	ref := "refs/heads/" + r.PathValue("name")
	sha, err := s.store.resolve(ref)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, github.Reference{Ref: &ref, Object: &github.GitObject{Type: new("commit"), SHA: &sha}})
}

func (s *Server) getTree(w http.ResponseWriter, r *http.Request) error {
	tree, err := s.store.object(r.PathValue("sha") + "^{tree}")
	if err != nil {
		return err
	}
	args, limit := []string{"ls-tree", "-z", "--long"}, maxTreeEntries
	if r.URL.Query().Has("recursive") {
		args, limit = append(args, "-r", "-t"), s.opts.TreeLimit
	}
	out, err := s.store.git(append(args, tree.sha)...)
	if err != nil {
		return err
	}

	rows := records(out)
	result := github.Tree{SHA: &tree.sha, Truncated: new(len(rows) > limit)}
	for _, row := range atMost(rows, limit) {
		meta, path, _ := strings.Cut(row, "\t")
		fields := strings.Fields(meta)
		entry := &github.TreeEntry{Path: &path, Mode: &fields[0], Type: &fields[1], SHA: &fields[2]}
		if size, err := strconv.Atoi(fields[3]); err == nil { // only blobs have one
			entry.Size = &size
		}
		result.Entries = append(result.Entries, entry)
	}
	return reply(w, http.StatusOK, result)
}

// getBlob serves only the raw media type, which is the one that Gatepost asks for.
func (s *Server) getBlob(w http.ResponseWriter, r *http.Request) error {
	blob, err := s.store.object(r.PathValue("sha"))
	if err != nil {
		return err
	}
	if blob.kind != "blob" || !strings.Contains(r.Header.Get("Accept"), ".raw") {
		return errNotFound
	}
	_, err = w.Write(blob.data)
	return err
}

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
	commits, err := s.store.log("-1", sha)
	if err != nil {
		return err
	}
	commit, parent := commits[0], emptyTree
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
