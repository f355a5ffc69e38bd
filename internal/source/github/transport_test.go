package github

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// clientOf returns a client whose API is handler.
func clientOf(t *testing.T, handler http.HandlerFunc) *Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := NewClient(server.URL, "acme/shop", "secret")
	must(t, err)
	return client
}

func TestWaits(t *testing.T) {
	type header = map[string]string
	type waits = []time.Duration
	const secondary = `{"message": "You have exceeded a secondary rate limit"}`
	spent := func(seconds int) header {
		date := time.Unix(1e9, 0).UTC().Format(http.TimeFormat)
		return header{"Date": date, remainingHeader: "0", resetHeader: fmt.Sprint(1_000_000_000 + seconds)}
	}
	tests := []struct {
		name    string
		status  int
		header  header
		body    string
		timeout time.Duration
		want    waits
		failure string
	}{
		{"gateway", 502, nil, "<html>", time.Hour, waits{firstBackOff}, ""},
		{"empty", 200, nil, "", time.Hour, waits{firstBackOff}, ""},
		{"cut off", 200, header{"Content-Length": "99"}, "{}", time.Hour, waits{firstBackOff}, ""},
		{"retry after", 429, header{"Retry-After": "90"}, "{}", time.Hour, waits{90 * time.Second}, ""},
		{"reset", 403, spent(30), "{}", time.Hour, waits{30 * time.Second}, ""},
		{"distant reset", 403, spent(3000), "{}", time.Minute, nil, "rate limit for another 50m"},
		{"secondary", 403, nil, secondary, 5 * time.Minute, waits{time.Minute}, ""},
		{"secondary in a hurry", 403, nil, secondary, time.Minute, waits{time.Second}, ""},
		{"permission", 403, nil, `{"message": "Resource not accessible"}`, time.Hour, nil, "contents: read"},
		{"last of the quota", 200, spent(2e9 / 2), "{}", time.Hour, nil, ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var asked atomic.Int32
			client := clientOf(t, func(w http.ResponseWriter, _ *http.Request) {
				if asked.Add(1) > 1 {
					fmt.Fprint(w, "{}")
					return
				}
				for name, value := range test.header {
					w.Header().Set(name, value)
				}
				w.WriteHeader(test.status)
				fmt.Fprint(w, test.body)
			})
			var got waits
			ctx, cancel := context.WithTimeout(WithSleep(t.Context(), func(d time.Duration) { got = append(got, d) }), test.timeout)
			defer cancel()
			var failures []string
			for range 2 {
				if _, _, err := client.API.Users.Get(ctx, ""); err != nil {
					failures = append(failures, Explain("ask", ReadContents, err).Error())
				}
			}
			failure := strings.Join(failures, "\n")
			if !slices.Equal(got, test.want) || !strings.Contains(failure, test.failure) || (failure == "") != (test.failure == "") {
				t.Errorf("waited %v and failed with %q, want %v and %q", got, failure, test.want, test.failure)
			}
		})
	}
}

func TestRetriesStayWithinTheAllowance(t *testing.T) {
	var asked atomic.Int32
	client := clientOf(t, func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		w.WriteHeader(http.StatusBadGateway)
	})
	ctx := WithSleep(t.Context(), func(time.Duration) {})
	client.UsePolicyToken("another") // both tokens draw on one allowance
	for _, want := range []int32{maxRequests - publishReserve, maxRequests} {
		for range 200 {
			if _, _, err := client.Parents(ctx).ReadFile("acme/rules", "", "p.yml", 9); err == nil {
				t.Fatal("a 502 passed for a parent")
			}
			if _, _, err := client.API.Users.Get(ctx, ""); err == nil {
				t.Fatal("a 502 passed for an answer")
			}
		}
		if asked.Load() != want {
			t.Errorf("%d requests, want %d", asked.Load(), want)
		}
		client.transport.publishing.Store(true)
	}
}

func TestTokenStaysOnItsHost(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer other.Close()
	client := clientOf(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, other.URL, http.StatusTemporaryRedirect)
	})
	if _, _, err := client.API.Users.Get(t.Context(), ""); err == nil || !strings.Contains(err.Error(), "another host") {
		t.Errorf("error = %v, want the redirect refused", err)
	}
}
