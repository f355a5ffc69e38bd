package github

import (
	"fmt"
	"slices"

	"github.com/google/go-github/v60/github"
	"golang.org/x/sync/errgroup"
)

const (
	pageSize = 100
	maxPages = 30
)

// AllPages reads a list to its end. Once a page names the last one, those up
// to it are fetched together.
func AllPages[T any](fetch func(github.ListOptions) ([]T, *github.Response, error)) ([]T, error) {
	var items []T
	for first, last := 1, 1; last <= maxPages; {
		pages := make([][]T, last-first+1)
		var end *github.Response
		var group errgroup.Group
		group.SetLimit(maxInFlight)
		for i := range pages {
			group.Go(func() error {
				page, reply, err := fetch(github.ListOptions{Page: first + i, PerPage: pageSize})
				pages[i] = page
				if first+i == last {
					end = reply
				}
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		items = append(items, slices.Concat(pages...)...)
		if end.NextPage == 0 {
			return items, nil
		}
		first, last = last+1, max(last+1, end.LastPage)
	}
	return nil, fmt.Errorf("the list has more than %d entries", maxPages*pageSize)
}
