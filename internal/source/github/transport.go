package github

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

const (
	maxRequests     = 500              // half of what a repository's jobs share in an hour
	publishReserve  = 30               // of those, how many only publishing may use
	answerTimeout   = 20 * time.Second // GitHub gives up on a request after 10
	exchangeTimeout = time.Minute
	maxReplyBytes   = 128 << 20 // above the largest blob that GitHub serves
)

var (
	errNoAnswer        = errors.New("the connection to GitHub failed")
	errRateLimit       = errors.New("the token is over GitHub's rate limit")
	errTooManyRequests = fmt.Errorf("the run has used up its %d requests", maxRequests)
)

// transport sits below go-github and sees every request that is really sent. It
// waits out rate limits and repeats reads that fail. A write that may have
// been applied is left to [WriteOnce].
type transport struct {
	next       http.RoundTripper
	sent       atomic.Int64
	publishing atomic.Bool // allows the use of publishReserve
}

func (t *transport) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx := r.Context()
	for attempt := 1; ; attempt++ {
		if !t.takeRequest() {
			return nil, errTooManyRequests
		}
		reply, body, err := t.exchange(r)
		wait := backOff(attempt)
		switch {
		case err == nil && isRateLimit(reply, body):
			wait = rateLimitWait(ctx, reply.Header, attempt)
			rounded := max(wait.Round(time.Second), time.Second)
			reply, err = nil, fmt.Errorf("%w for another %s or more, and the run cannot wait any longer", errRateLimit, rounded)
		case r.Method != http.MethodGet, err == nil && reply.StatusCode < http.StatusInternalServerError:
			return hideQuota(reply), err
		case err == nil:
			wait = max(wait, retryAfter(reply.Header))
		}
		if attempt == maxAttempts || !pause(ctx, wait) {
			return hideQuota(reply), err
		}
	}
}

// takeRequest counts one request against the run's allowance, or reports that none is left.
func (t *transport) takeRequest() bool {
	allowance := int64(maxRequests)
	if !t.publishing.Load() {
		allowance -= publishReserve
	}
	if t.sent.Add(1) > allowance {
		t.sent.Add(-1)
		return false
	}
	return true
}

// exchange sends r once and reads the whole reply, so that a body that is cut off
// fails here, where the request can be repeated.
func (t *transport) exchange(r *http.Request) (reply *http.Response, body []byte, err error) {
	ctx, cancel := context.WithTimeout(r.Context(), exchangeTimeout)
	defer cancel()
	r = r.Clone(ctx)
	if r.GetBody != nil {
		if r.Body, err = r.GetBody(); err != nil {
			return nil, nil, err
		}
	}
	if reply, err = t.next.RoundTrip(r); err == nil {
		body, err = io.ReadAll(http.MaxBytesReader(nil, reply.Body, maxReplyBytes))
		_ = reply.Body.Close() // the body has been read
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%w (%w)", errNoAnswer, err)
	}
	if expectsJSON(r, reply) && (!json.Valid(body) || string(bytes.TrimSpace(body)) == "null") {
		return nil, nil, ErrEmptyReply
	}
	reply.Body = io.NopCloser(bytes.NewReader(body))
	return reply, body, nil
}

func expectsJSON(r *http.Request, reply *http.Response) bool {
	succeeded := reply.StatusCode == http.StatusOK || reply.StatusCode == http.StatusCreated
	return succeeded && !strings.Contains(r.Header.Get("Accept"), ".raw")
}

// hideQuota keeps go-github from learning that the quota is spent: it would
// refuse later calls itself, where we may have the time to wait.
func hideQuota(reply *http.Response) *http.Response {
	if reply != nil {
		reply.Header.Del(remainingHeader)
		reply.Header.Del(resetHeader)
	}
	return reply
}
