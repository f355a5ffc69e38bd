package change

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// ThroughLinks returns the paths that lead through a link of the base to a file that the change adds or edits, and that
// wanted accepts. It looks for links only if mayBeTarget accepts some such file.
func (c *Change) ThroughLinks(mayBeTarget, wanted func(path string) bool) (aliases []string, err error) {
	targets := slices.DeleteFunc(slices.Clone(c.Files), func(f File) bool { return f.Status == Deleted || !mayBeTarget(f.Path) })
	if c.Links == nil || len(targets) == 0 {
		return nil, nil
	}
	links, err := c.Links()
	for _, link := range links {
		// Following a link may cost requests.
		if !wanted(link) && !slices.ContainsFunc(targets, func(f File) bool { return wanted(path.Join(link, path.Base(f.Path))) }) {
			continue
		}
		e, err := Resolve(c.After, link)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrNotFile) {
			continue
		} else if err != nil {
			return nil, err
		}
		for _, f := range targets {
			if rest, ok := strings.CutPrefix(f.Path, e.Path); ok && (rest == "" || rest[0] == '/') && wanted(link+rest) {
				aliases = append(aliases, link+rest)
			}
		}
	}
	return aliases, err
}
