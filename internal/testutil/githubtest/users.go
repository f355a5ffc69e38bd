package githubtest

import (
	"cmp"
	"hash/crc32"
	"net/http"
	"strings"

	"github.com/google/go-github/v60/github"
)

func user(login string) *github.User {
	kind := "User"
	if strings.HasSuffix(login, "[bot]") {
		kind = "Bot"
	}
	return &github.User{ID: new(int64(crc32.ChecksumIEEE([]byte(login)))), Login: &login, Type: &kind}
}

func (s *Server) getUser(w http.ResponseWriter, _ *http.Request) error {
	if s.opts.User == "" {
		return errNoAccess
	}
	return reply(w, http.StatusOK, user(s.opts.User))
}

func (s *Server) getPermission(w http.ResponseWriter, r *http.Request) error {
	login := r.PathValue("login")
	defaults := map[string]string{"author": "write", "maintainer": "admin"}
	permission := cmp.Or(s.opts.Permissions[login], defaults[login], "read")
	return reply(w, http.StatusOK, github.RepositoryPermissionLevel{User: user(login), Permission: &permission})
}
