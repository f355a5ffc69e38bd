package githubtest

import (
	"encoding/base64"
	"net/http"

	"github.com/google/go-github/v60/github"
)

// AddNeighbour serves the files of another repository, given as owner/name, at every ref. Only one token can see it.
func (s *Server) AddNeighbour(repository, token string, files map[string]string) {
	s.mux.HandleFunc("GET /repos/"+repository+"/contents/{path...}", func(w http.ResponseWriter, r *http.Request) {
		content, ok := files[r.PathValue("path")]
		if !ok || r.Header.Get("Authorization") != "Bearer "+token {
			s.refuse(w, r, errNotFound)
			return
		}
		_ = reply(w, http.StatusOK, github.RepositoryContent{ // the client may have hung up
			Type: new("file"), Size: new(len(content)), Encoding: new("base64"), Content: new(base64.StdEncoding.EncodeToString([]byte(content))),
		})
	})
}
