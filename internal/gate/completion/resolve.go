package completion

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A matchMode says whether a claimed path may match by suffix.
type matchMode bool

const (
	matchExactly matchMode = false
	// matchSuffix also accepts a path relative to some package's folder, as people often write them.
	matchSuffix matchMode = true
)

// resolve returns the sorted paths that a claim refers to: a file, everything in a folder, or the matches of a glob. The
// claim is relative to the root of the repository or the project.
func (f *StoryFiles) resolve(claimed string, paths []string, mode matchMode) []string {
	claimed = strings.TrimSuffix(claimed, "/")
	candidates := []string{claimed, path.Join(f.root, claimed)}
	// Agents' tools give absolute paths on another machine, so each suffix is tried.
	if absolute := strings.HasPrefix(claimed, "/") || strings.Contains(claimed, ":/"); absolute {
		for rest, more := claimed, true; more; {
			if _, rest, more = strings.Cut(rest, "/"); more && (strings.Contains(rest, "/") || len(candidates) == 2 || mode == matchSuffix) {
				candidates = append(candidates, rest)
			}
		}
	}
	for _, candidate := range candidates {
		if i, ok := slices.BinarySearch(paths, candidate); ok {
			return paths[i : i+1]
		}
		start, _ := slices.BinarySearch(paths, candidate+"/")
		if end, _ := slices.BinarySearch(paths, candidate+"0"); start < end { // '0' follows '/'
			return paths[start:end]
		}
	}

	glob := strings.ContainsAny(claimed, "*{") && strings.Count(claimed, "{") <= maxBraces && doublestar.ValidatePattern(claimed)
	if !glob && mode == matchExactly {
		return nil
	}
	var matches []string
	for _, name := range paths {
		if mode == matchSuffix && (strings.HasSuffix(name, "/"+claimed) || strings.Contains(name, "/"+claimed+"/")) ||
			glob && (doublestar.MatchUnvalidated(claimed, name) || doublestar.MatchUnvalidated("**/"+claimed, name)) {
			matches = append(matches, name)
		}
	}
	return matches
}

// maxBraces bounds the number of alternatives that a glob expands to.
const maxBraces = 3
