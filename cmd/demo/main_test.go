package main

import (
	"strings"
	"testing"
)

func TestDemoShowsEveryFault(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), t, nil, &out); err != nil {
		t.Fatalf("%v\n%s", err, &out)
	}

	_, posted, _ := strings.Cut(out.String(), "== Check run")
	for _, want := range []string{
		"specs/gift-cards.md:5: failure",
		"specs/gift-cards.md:11: failure",
		"out_of_scope_present",
		"migrations-are-append-only",
		"tests-accompany-source",
		"names-read-well",
	} {
		if !strings.Contains(posted, want) {
			t.Errorf("nothing posted mentions %q", want)
		}
	}
	if t.Failed() {
		t.Log(&out)
	}
}

func TestDemoFailsIfTheCommandDoesNotRejectThePullRequest(t *testing.T) {
	var out strings.Builder
	err := run(t.Context(), t, []string{"git", "--version"}, &out)
	if err == nil || !strings.Contains(err.Error(), `exited 0 with the verdict ""`) || !strings.Contains(out.String(), "git version") {
		t.Errorf("error = %v, after:\n%s", err, &out)
	}
}
