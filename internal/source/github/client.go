// Package github builds a change from GitHub's REST API and owns the limits on requests.
package github

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-github/v60/github"
	"golang.org/x/oauth2"
	"golang.org/x/sync/errgroup"
)

const (
	maxInFlight  = 8 // far below GitHub's secondary limit of 100
	maxRedirects = 5
)

// A Client talks to one repository. It is safe for concurrent use.
type Client struct {
	API         *github.Client
	Owner, Repo string
	policyAPI   *github.Client // reads parent policies and teams, which a job's own token may not see
	transport   *transport
}

// NewClient returns a client for repository, given as owner/name.
func NewClient(apiURL, repository, token string) (*Client, error) {
	root, err := url.Parse(strings.TrimRight(apiURL, "/") + "/")
	if err != nil || root.Host == "" || (root.Scheme != "https" && root.Scheme != "http") {
		return nil, fmt.Errorf("GITHUB_API_URL is %q; it must be an address such as https://api.github.com", apiURL)
	}
	owner, repo, _ := strings.Cut(repository, "/")
	if owner == "" || repo == "" {
		return nil, fmt.Errorf("GITHUB_REPOSITORY is %q; it must be owner/name", repository)
	}
	t := &transport{next: &http.Transport{
		Proxy:                 http.ProxyFromEnvironment,
		ForceAttemptHTTP2:     true,
		MaxIdleConnsPerHost:   maxInFlight,
		ResponseHeaderTimeout: answerTimeout,
	}}
	api := newAPI(root, token, t)
	return &Client{API: api, Owner: owner, Repo: repo, policyAPI: api, transport: t}, nil
}

// UsePolicyToken has parent policies and teams read with another token, within the same limit on requests.
func (c *Client) UsePolicyToken(token string) {
	c.policyAPI = newAPI(c.API.BaseURL, token, c.transport)
}

func newAPI(root *url.URL, token string, t *transport) *github.Client {
	api := github.NewClient(&http.Client{
		Transport:     &oauth2.Transport{Source: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token}), Base: t},
		CheckRedirect: checkRedirect,
	})
	api.BaseURL = root // WithEnterpriseURLs would append /api/v3 to a root that has none
	api.UserAgent = "gatepost"
	return api
}

// checkRedirect refuses to send the token to another host, and to turn a write into a GET, which would look like a success.
func checkRedirect(next *http.Request, via []*http.Request) error {
	first := via[0]
	switch {
	case next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host:
		return errors.New("refused a redirect to another host")
	case next.Method != first.Method:
		return errors.New("refused a redirect that would drop the write")
	case len(via) > maxRedirects:
		return errors.New("too many redirects")
	}
	return nil
}

// ReleaseReserve allows the requests that are reserved for publishing to be made.
func (c *Client) ReleaseReserve() { c.transport.publishing.Store(true) }

// inParallel returns the results of fetch(0) to fetch(n-1), of which it runs up to maxInFlight at once.
func inParallel[T any](n int, fetch func(i int) (T, error)) ([]T, error) {
	results := make([]T, n)
	var group errgroup.Group
	group.SetLimit(maxInFlight)
	for i := range n {
		group.Go(func() (err error) {
			results[i], err = fetch(i)
			return err
		})
	}
	return results, group.Wait()
}
