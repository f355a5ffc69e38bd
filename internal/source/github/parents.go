package github

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// Parents reads parent policies and their scripts from other repositories, with one request for each file.
type Parents struct {
	ctx    context.Context
	client *Client
	files  lazy.Map[[3]string, []byte]
}

// Parents returns a reader that uses the policy token, if the client has one.
func (c *Client) Parents(ctx context.Context) *Parents { return &Parents{ctx: ctx, client: c} }

// ReadFile returns a file of owner/name at a ref, or on the default branch. It is never stale.
func (p *Parents) ReadFile(repository, ref, path string, limit int64) (content []byte, stale bool, err error) {
	content, err = p.files.Get([3]string{repository, ref, path}, func() ([]byte, error) { return p.fetch(repository, ref, path, limit) })
	return content, false, err
}

// fetch asks for JSON and not the raw file, in which an empty reply would pass for an empty policy.
func (p *Parents) fetch(repository, ref, path string, limit int64) ([]byte, error) {
	owner, name, _ := strings.Cut(repository, "/")
	file, _, _, err := p.client.policyAPI.Repositories.GetContents(p.ctx, owner, name, path, &github.RepositoryContentGetOptions{Ref: ref})
	switch status := StatusOf(err); {
	case status == http.StatusNotFound, status == http.StatusForbidden, status == http.StatusUnauthorized:
		return nil, fmt.Errorf("GitHub answered %d; check that the file and the ref exist, and if the repository is private, "+
			"pass a `policy-token` that has `%s` on it (a fork's pull request gets no secrets)", status, ReadContents)
	case err != nil:
		return nil, Explain("read it", ReadContents, err)
	case file.GetType() != "file":
		return nil, fmt.Errorf("%s is %w; name the file itself", path, change.ErrNotFile)
	case int64(file.GetSize()) > limit:
		return nil, &change.TooLargeError{Path: path, Limit: limit}
	}
	content, err := file.GetContent()
	if err != nil || file.Size == nil || len(content) != file.GetSize() {
		return nil, Explain("read it", ReadContents, ErrEmptyReply)
	}
	return []byte(content), nil
}
