package github

import (
	"fmt"
	"slices"

	"github.com/google/go-github/v60/github"
)

const (
	pageSize = 100
	maxPages = 30
)

var errTooLong = fmt.Errorf("the list has more than %d entries", maxPages*pageSize)

// A PageFunc fetches one page of a list.
type PageFunc[T any] = func(github.ListOptions) ([]T, *github.Response, error)

// AllPages reads a list to its end. Once a page names the last one, those up
// to it are fetched together.
func AllPages[T any](fetch PageFunc[T]) ([]T, error) {
	var items []T
	for first, last := 1, 1; last <= maxPages; {
		var end *github.Response
		pages, err := inParallel(last-first+1, func(i int) ([]T, error) {
			page, reply, err := fetch(github.ListOptions{Page: first + i, PerPage: pageSize})
			if first+i == last {
				end = reply
			}
			return page, err
		})
		if err != nil {
			return nil, err
		}
		items = append(items, slices.Concat(pages...)...)
		if end.NextPage == 0 {
			return items, nil
		}
		first, last = last+1, max(last+1, end.LastPage)
	}
	return nil, errTooLong
}
