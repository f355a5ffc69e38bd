package githubtest

import (
	"encoding/base64"
	"net/http"
	"slices"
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

func (s *Server) getBlob(w http.ResponseWriter, r *http.Request) error {
	blob, err := s.store.object(r.PathValue("sha"))
	if err != nil {
		return err
	}
	if blob.kind != "blob" {
		return errNotFound
	}
	if strings.Contains(r.Header.Get("Accept"), ".raw") {
		_, err := w.Write(blob.data)
		return err
	}
	// GitHub breaks the encoding into lines of 60 characters.
	var content strings.Builder
	for line := range slices.Chunk(blob.data, 45) {
		content.WriteString(base64.StdEncoding.EncodeToString(line) + "\n")
	}
	return reply(w, http.StatusOK, github.Blob{
		SHA: &blob.sha, Size: new(len(blob.data)), Encoding: new("base64"), Content: new(content.String()),
	})
}
