package github

import (
	"errors"
	"testing"
	"testing/fstest"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

func TestARationBoundsRequestsAndACheckoutNeedsNone(t *testing.T) {
	repo := gittest.New(t, gittest.Files{"a": "1\n", "b": "2\n", "c": "3\n"}, gittest.Files{"a": "4\n", "b": "5\n", "c": "6\n", "d": "7\n"})
	server := githubtest.New(t, repo, githubtest.Options{})
	checkout := fstest.MapFS{"b": {Data: []byte("edited since\n")}, "c": {Data: []byte("6\n")}}
	c := loadEvent(t, server, server.PullRequestEvent("pull_request"), checkout)
	before, edits := len(server.Requests()), c.Edits(1)
	for i, want := range []string{"4\n", "", "6\n", "7\n"} {
		hunks, err := edits.Hunks(c.Files[i])
		must(t, err)
		got, err := edits.Head(c.Files[i], change.MiB)
		if string(got) != want || errors.Is(err, change.ErrRationSpent) != (want == "") || len(hunks) != 1 {
			t.Errorf("%s: got %q, %v and %+v", c.Files[i].Path, got, err, hunks)
		}
	}
	if made := len(server.Requests()) - before; made != 1 {
		t.Errorf("made %d requests", made)
	}
}

func TestACheckoutAndAPatchGiveTheOldText(t *testing.T) {
	repo := gittest.New(t, gittest.Files{"a": "1\r\n2", "b": "gone\n"}, gittest.Files{"a": "1\r\n3\n", "b": gittest.Deleted})
	server := githubtest.New(t, repo, githubtest.Options{})
	c := load(t, server, fstest.MapFS{"a": {Data: []byte("1\r\n3\n")}})
	server.Inject(githubtest.Fault{Path: "/blobs/", Status: 404})
	for name, want := range map[string]string{"a": "1\r\n2", "b": "gone\n"} {
		if got, err := change.ReadFile(c.Before, name, change.MiB); string(got) != want {
			t.Errorf("%s was %q, %v", name, got, err)
		}
	}
}
