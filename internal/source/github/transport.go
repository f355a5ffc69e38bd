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
	maxRequests     = 500 // half of what a repository's jobs share in an hour
	keptForPublish  = 30
	answerTimeout   = 20 * time.Second // GitHub gives up on a request after 10
	exchangeTimeout = time.Minute
	maxReplyBytes   = 128 << 20 // above the largest blob that GitHub serves
)

var (
	errNoAnswer        = errors.New("the connection to GitHub failed")
	errTooManyRequests = fmt.Errorf("the run has used up its %d requests", maxRequests)
)

// transport sits below go-github and sees every request that is really sent. It
// waits out rate limits and repeats reads that fail. A write that may have
// landed is left to [WriteOnce].
type transport struct {
	next       http.RoundTripper
	sent       atomic.Int64
	publishing atomic.Bool // frees the requests that are kept for it
}

func (t *transport) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx := r.Context()
	for attempt := 1; ; attempt++ {
		if !t.spend() {
			return nil, errTooManyRequests
		}
		reply, body, err := t.exchange(r)
		wait := backOff(attempt)
		switch {
		case err == nil && isRateLimit(reply, body):
			wait = rateLimitWait(ctx, reply.Header, attempt)
			reply, err = nil, &rateLimitError{wait}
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

// spend takes one request from the run's allowance, if there is one left.
func (t *transport) spend() bool {
	allowance := int64(maxRequests)
	if !t.publishing.Load() {
		allowance -= keptForPublish
	}
	if t.sent.Add(1) > allowance {
		t.sent.Add(-1)
		return false
	}
	return true
}

// exchange sends r once and reads the whole reply, so that one that is cut off
// fails while it can still be asked for again.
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
		_ = reply.Body.Close() // all that matters of it has been read
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%w (%w)", errNoAnswer, err)
	}
	if owesJSON(r, reply) && (!json.Valid(body) || string(bytes.TrimSpace(body)) == "null") {
		return nil, nil, ErrEmptyReply
	}
	reply.Body = io.NopCloser(bytes.NewReader(body))
	return reply, body, nil
}

func owesJSON(r *http.Request, reply *http.Response) bool {
	accept := r.Header.Get("Accept")
	verbatim := strings.Contains(accept, ".raw") || strings.HasSuffix(accept, ".sha")
	return !verbatim && (reply.StatusCode == http.StatusOK || reply.StatusCode == http.StatusCreated)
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
