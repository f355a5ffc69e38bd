package github

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"
)

const (
	maxAttempts   = 5
	firstBackOff  = 150 * time.Millisecond
	secondaryWait = time.Minute // what GitHub asks for when it names no time

	remainingHeader = "X-Ratelimit-Remaining"
	resetHeader     = "X-Ratelimit-Reset"
)

type sleepKey struct{}

// WithSleep returns a context under which retries call sleep instead of waiting. It is for tests.
func WithSleep(ctx context.Context, sleep func(time.Duration)) context.Context {
	return context.WithValue(ctx, sleepKey{}, sleep)
}

// pause waits and reports whether to go on. It does not begin a wait that would
// pass the deadline.
func pause(ctx context.Context, wait time.Duration) bool {
	if deadline, ok := ctx.Deadline(); ok && wait >= time.Until(deadline) {
		return false
	}
	if sleep, ok := ctx.Value(sleepKey{}).(func(time.Duration)); ok {
		sleep(wait)
	} else {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}

func backOff(attempt int) time.Duration { return firstBackOff << (attempt - 1) }

// isRateLimit recognises GitHub's primary and secondary rate limits. A 403 alone may mean a missing permission.
func isRateLimit(reply *http.Response, body []byte) bool {
	if reply.StatusCode != http.StatusForbidden {
		return reply.StatusCode == http.StatusTooManyRequests
	}
	body = bytes.ToLower(body)
	return reply.Header.Get("Retry-After") != "" || reply.Header.Get(remainingHeader) == "0" ||
		bytes.Contains(body, []byte("rate limit")) || bytes.Contains(body, []byte("abuse detection"))
}

func rateLimitWait(ctx context.Context, header http.Header, attempt int) time.Duration {
	if header.Get("Retry-After") != "" {
		return max(retryAfter(header), backOff(attempt))
	}
	if reset, err := strconv.ParseInt(header.Get(resetHeader), 10, 64); err == nil && header.Get(remainingHeader) == "0" {
		now, err := http.ParseTime(header.Get("Date")) // GitHub's clock, as the runner's may be off
		if err != nil {
			now = time.Now()
		}
		return max(time.Unix(reset, 0).Sub(now), backOff(attempt))
	}
	// GitHub named no time. Near the deadline, trying early is better than giving up.
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < 2*secondaryWait {
		return min(time.Second<<(attempt-1), time.Until(deadline)/4)
	}
	return secondaryWait
}

// retryAfter reads the header as seconds or as a date. Otherwise it is zero.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	wait, _ := time.ParseDuration(value + "s")
	return wait
}

// WriteOnce makes a write take effect once. GitHub has no idempotency keys, so after a failure with an unknown outcome
// it asks whether the write was applied, and repeats it only if it certainly was not.
func WriteOnce(ctx context.Context, write func() error, applied func() (bool, error)) error {
	for attempt := 1; ; attempt++ {
		err := write()
		if !outcomeUnknown(err) || !pause(ctx, backOff(attempt)) {
			return err
		}
		done, askErr := applied()
		if done {
			return nil
		}
		if askErr != nil || attempt == maxAttempts {
			return err
		}
	}
}

func outcomeUnknown(err error) bool {
	return StatusOf(err) >= http.StatusInternalServerError || errors.Is(err, errNoAnswer) || errors.Is(err, ErrEmptyReply)
}
