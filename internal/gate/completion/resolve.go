package completion

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A matchMode says how far a claim may be from the path that it means.
type matchMode bool

const (
	matchExactly matchMode = false
	// matchSuffix admits a path written from some package's folder, as people do.
	matchSuffix matchMode = true
)

// resolve returns those of the sorted paths that a claim means: a file, all below a
// folder, or all that a glob matches, from the repository's or the project's root.
func (d *StoryFiles) resolve(claimed string, paths []string, how matchMode) []string {
	claimed = strings.TrimSuffix(claimed, "/")
	places := []string{claimed, path.Join(d.root, claimed)}
	// Agents' tools give absolute paths, from a root that is not ours.
	if absolute := strings.HasPrefix(claimed, "/") || strings.Contains(claimed, ":/"); absolute {
		for rest, more := claimed, true; more; {
			if _, rest, more = strings.Cut(rest, "/"); more && (strings.Contains(rest, "/") || len(places) == 2 || how == matchSuffix) {
				places = append(places, rest)
			}
		}
	}
	for _, place := range places {
		if i, ok := slices.BinarySearch(paths, place); ok {
			return paths[i : i+1]
		}
		start, _ := slices.BinarySearch(paths, place+"/")
		if end, _ := slices.BinarySearch(paths, place+"0"); start < end { // '0' follows '/'
			return paths[start:end]
		}
	}

	glob := strings.ContainsAny(claimed, "*{") && strings.Count(claimed, "{") <= maxBraces && doublestar.ValidatePattern(claimed)
	if !glob && how == matchExactly {
		return nil
	}
	var matches []string
	for _, name := range paths {
		if how == matchSuffix && (strings.HasSuffix(name, "/"+claimed) || strings.Contains(name, "/"+claimed+"/")) ||
			glob && (doublestar.MatchUnvalidated(claimed, name) || doublestar.MatchUnvalidated("**/"+claimed, name)) {
			matches = append(matches, name)
		}
	}
	return matches
}

// maxBraces keeps a claim's alternatives from multiplying without end.
const maxBraces = 3
