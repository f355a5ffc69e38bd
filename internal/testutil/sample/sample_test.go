package sample

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// recorder keeps a failure instead of ending the test.
type recorder struct {
	*testing.T
	failure string
}

func (r *recorder) Fatalf(format string, args ...any) { r.failure = fmt.Sprintf(format, args...) }

func TestLoad(t *testing.T) {
	if shop := Load(t, "shop"); shop.Title == "" || len(shop.Commands) == 0 {
		t.Errorf("shop = %+v, want its title and commands", shop)
	}
	r := &recorder{T: t}
	Load(r, "absent")
	if !strings.HasPrefix(r.failure, "sample absent: ") {
		t.Errorf("a missing sample failed with %q", r.failure)
	}
}

func newSample(t *testing.T) Sample {
	files := gittest.Files{"base/docs/edited": "1\n", "base/gone": "x\n", "head/docs/edited": "2\n", "head/new": "new\n"}
	return Sample{Dir: gittest.New(t, files, nil).Dir, Deleted: []string{"gone"}, Links: map[string]string{"link": "new"}}
}

func TestRepo(t *testing.T) {
	repo := newSample(t).Repo(t)
	if got := repo.Git("diff", "--name-status", "main", "HEAD"); got != "M\tdocs/edited\nD\tgone\nA\tlink\nA\tnew" {
		t.Errorf("the pull request changes:\n%s", got)
	}
	if got := repo.Git("ls-tree", "HEAD", "link"); !strings.HasPrefix(got, "120000") {
		t.Errorf("link is %s", got)
	}
}

func TestServedCommentsArePrinted(t *testing.T) {
	s := newSample(t)
	s.Comments = []struct{ Login, Body string }{{"dana", "Fine."}}
	var out strings.Builder
	PrintPosts(&out, s.Serve(t))
	if got := out.String(); got != "== Comment by dana ==\n\nFine.\n\n" {
		t.Errorf("printed %q", got)
	}
}
