package github

import (
	"slices"
	"testing"

	"github.com/google/go-github/v60/github"
	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

func TestAllPagesKeepsTheOrder(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		last, namesLast := rapid.IntRange(1, maxPages+2).Draw(t, "pages"), rapid.Bool().Draw(t, "names the last page")
		got, err := AllPages(func(page github.ListOptions) ([]int, *github.Response, error) {
			var reply github.Response
			if page.Page < last {
				reply.NextPage = page.Page + 1
				if namesLast {
					reply.LastPage = last
				}
			}
			return []int{page.Page}, &reply, nil
		})
		var want []int
		for page := 1; page <= last && last <= maxPages; page++ {
			want = append(want, page)
		}
		if !slices.Equal(got, want) || (err != nil) != (last > maxPages) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}
