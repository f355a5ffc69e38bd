package recipe

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// A Repository is what recipes know of the files that the rules are about.
type Repository struct {
	paths.Layout
	names []string
	own   []string // less vendored files and fixtures
	// mainFiles are the patterns of the languages that make up a tenth of the source files or more, the commonest first.
	// sourceFiles is one pattern for all source files.
	mainFiles, sourceFiles []string
	// entries holds the path of every file, and of every folder with a slash at its end.
	entries map[string]bool
	byBase  map[string][]string // entries by their last segment
	matches map[string]bool     // whether a pattern matches one of own
}

// NewRepository returns the repository that has these files.
func NewRepository(names []string) *Repository {
	r := &Repository{
		Layout: paths.LayoutOf(names), names: names, own: paths.Own(names),
		entries: map[string]bool{}, byBase: map[string][]string{}, matches: map[string]bool{},
	}
	r.mainFiles, r.sourceFiles = sourcePatterns(r.own)
	for _, entry := range names {
		for ; entry != "./" && !r.entries[entry]; entry = path.Dir(path.Clean(entry)) + "/" {
			r.entries[entry], r.byBase[path.Base(entry)] = true, append(r.byBase[path.Base(entry)], entry)
		}
	}
	return r
}

// has reports whether any of the patterns matches one of the repository's own files.
func (r *Repository) has(patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if _, known := r.matches[pattern]; !known {
			r.matches[pattern] = slices.ContainsFunc(r.own, change.MustPatterns(pattern).Match)
		}
		return r.matches[pattern]
	})
}

// mostlyIn reports whether nine in ten of some files are in the places.
func (r *Repository) mostlyIn(files, places change.Patterns) bool {
	inside, outside := 0, 0
	for _, name := range r.own {
		switch {
		case !files.Match(name):
		case places.Match(name):
			inside++
		default:
			outside++
		}
	}
	return inside >= 9*outside
}

// intersect returns patterns for the files of some kinds among those of others, as far as the repository has any. No others
// stand for all files.
func (r *Repository) intersect(others, kinds []string) (both []string) {
	for _, kind := range kinds {
		if others == nil && r.has(kind) {
			both = append(both, kind)
		}
		for _, other := range others {
			folder, isFolder := strings.CutSuffix(strings.TrimSuffix(other, "**"), "/")
			if isFolder && !strings.Contains(folder, "/") {
				folder = "**/" + folder
			}
			one, another := change.MustPatterns(kind), change.MustPatterns(other)
			switch {
			case isFolder && r.has(folder+"/**/"+kind):
				both = append(both, folder+"/**/"+kind)
			case isFolder || !slices.ContainsFunc(r.own, func(name string) bool { return one.Match(name) && another.Match(name) }):
			case another.Cover(one):
				both = append(both, kind)
			default:
				both = append(both, other)
			}
		}
	}
	return both
}

var (
	pathShape   = lazy.Regexp(`^[\pL\d_.*/@\[\]{}<>,$+()-]{1,200}$`)
	placeholder = lazy.Regexp(`<[\w-]+>|\{[\w-]+\}`)
	// dotFile and dataFile match the names of files that people write of, though they may be absent.
	dotFile  = lazy.Regexp(`(?:^|/)\.[a-z][\w.*-]*$`)
	dataFile = lazy.Regexp(`\.(?:md|json|ya?ml|toml|ini|lock|txt|xml|pem|key|env|sql|db|sqlite|local)$`)
)

// pathsIn returns a pattern for each span of marked text that names files.
func (s *statement) pathsIn(marked string) (patterns []string) {
	for _, span := range s.spansIn(marked) {
		patterns = append(patterns, s.repo.resolve(s.file.Folder, placeholder().ReplaceAllString(span, "*"))...)
	}
	return patterns
}

// resolve returns the patterns for a path as people write it: from the root or from a folder, as the tail of a longer path, as a glob
// or as a suffix.
func (r *Repository) resolve(folder, span string) []string {
	name := strings.TrimPrefix(strings.TrimPrefix(span, "./"), "/")
	if !pathShape().MatchString(name) || strings.Trim(name, "*/.") == "" || strings.Contains(name, "..") {
		return nil
	}
	if found := r.entriesNamed(folder, strings.TrimSuffix(name, "/")); found != nil {
		return found
	}
	isSuffix := name[0] == '.' && !strings.Contains(name, "/") && !strings.HasPrefix(name, ".env") &&
		(strings.Count(name, ".") > 1 || slices.ContainsFunc(r.names, func(file string) bool { return strings.HasSuffix(file, name) }))
	switch {
	case isMalformed(name):
	case isSuffix:
		return []string{"*" + name}
	case strings.ContainsAny(name, "*{") && strings.Contains(strings.Trim(name, "/"), "/") && !r.has(name) && r.has("**/"+name):
		return []string{"**/" + name}
	case strings.ContainsAny(name, "*{") && (r.has(name) || strings.Contains(name, "/") || strings.HasPrefix(name, "*.")):
		return []string{name}
	case strings.HasSuffix(name, "/") && span[0] != '/', dotFile().MatchString(name), dataFile().MatchString(name),
		slices.Contains(buildFolders, strings.Trim(name, "_*-")):
		return []string{name}
	}
	return nil
}

// buildFolders are seldom tracked, and still plainly folders.
var buildFolders = append([]string{"dist", "build", "target", "out", "coverage"}, paths.VendoredFolders...)

// entriesNamed returns patterns for the files and folders whose path is name, or ends in it.
func (r *Repository) entriesNamed(folder, name string) (patterns []string) {
	const few = 3
	for _, entry := range r.byBase[path.Base(name)] {
		switch bare := strings.TrimSuffix(entry, "/"); {
		case bare == path.Join(folder, name):
			return []string{anchored(entry)}
		case strings.HasSuffix("/"+bare, "/"+name):
			patterns = append(patterns, anchored(entry))
		}
	}
	if len(patterns) > few {
		return []string{"**/" + change.QuotePattern(name)}
	}
	return slices.DeleteFunc(patterns, isMalformed)
}

func anchored(entry string) string {
	if strings.Contains(strings.TrimSuffix(entry, "/"), "/") {
		return change.QuotePattern(entry)
	}
	return "/" + change.QuotePattern(entry)
}

// tracksAny reports whether the repository has a file that one of the patterns matches, vendored or not.
func (r *Repository) tracksAny(patterns []string) bool {
	return slices.ContainsFunc(r.names, patternsOf(patterns).Match)
}

func sourcePatterns(names []string) (main, all []string) {
	counts, total, extensions := map[string]int{}, 0, map[string]bool{}
	for _, name := range names {
		if !paths.IsSource(name) {
			continue
		}
		language := cmp.Or(paths.LanguageOf(name), &paths.Language{Extensions: []string{paths.Extension(name)}})
		counts[language.Source()]++
		total, extensions[paths.Extension(name)] = total+1, true
	}
	if total == 0 {
		return []string{"*"}, []string{"*"}
	}
	main = slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	main = slices.DeleteFunc(main, func(pattern string) bool { return counts[pattern]*10 < total && pattern != main[0] })
	return main, []string{(&paths.Language{Extensions: slices.Sorted(maps.Keys(extensions))}).Source()}
}
