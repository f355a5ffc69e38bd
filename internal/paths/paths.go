// Package paths says what kind of file a path is, by its name alone. It holds the only such lists, so that every gate
// and `init` agree. Letter case matters only where it parts two words, as in CartTest.java.
package paths

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
)

var (
	// VendoredFolders hold copies of other projects.
	VendoredFolders = []string{"vendor", "node_modules", "third_party", ".venv"}
	fixtureFolders  = []string{"testdata", "test_data", "test-data", "fixtures", "test-fixtures", "test_fixtures"}

	// Locks are patterns of the files that a package manager writes beside a manifest.
	Locks = []string{"*.{lock,lockb,lockfile}", "*[-.]lock.{json,yaml}", "npm-shrinkwrap.json", "go.sum", "go.work.sum"}
	// generated are patterns, in lower case, of the other files that a tool writes and nobody reviews line by line.
	generated = []string{
		"generated/", "__generated__/", "**/dist/**/*js", "*.snap", "*.min.*", "*.pb.*", "*_pb2*", "*[._]generated.*", "*.gen.*", "*.g.cs",
		"*.[Dd]esigner.cs", "*.lock.yml",
	}

	// BMADFolders are where BMAD keeps stories, below a project's root. The first is where a new story goes.
	BMADFolders = []string{
		"docs/sprint-artifacts", "docs/stories", "docs/implementation-artifacts",
		"_bmad-output/implementation-artifacts", "_bmad-output/sprint-artifacts", "_bmad-output/stories",
	}
)

// IsForeign reports whether a folder holds, or lies within, another project or a test's fixtures. Gates do not look
// there unless the policy names it.
func IsForeign(folder string) bool {
	return Within(folder, VendoredFolders...) || Within(folder, fixtureFolders...)
}

// Within reports whether any part of a folder's path has one of the names, with or without underscores around it.
func Within(folder string, names ...string) bool {
	for part := range strings.SplitSeq(strings.ToLower(folder), "/") {
		if slices.Contains(names, strings.Trim(part, "_")) {
			return true
		}
	}
	return false
}

var locks = sync.OnceValue(func() change.Patterns { return change.MustPatterns(Locks...) })

func IsLock(name string) bool { return locks().Match(strings.ToLower(path.Base(name))) }

// Cut splits a path around the first folder such as "docs/stories" in it. It returns the root of the project that has
// this folder, and the rest in lower case.
func Cut(name, folder string) (root, inside string, found bool) {
	lower := strings.ToLower(name)
	if !strings.Contains(lower, folder) { // the usual case needs no copy of the path
		return "", "", false
	}
	before, inside, found := strings.Cut("/"+lower, "/"+folder+"/")
	if !found {
		return "", "", false
	}
	return path.Join(".", path.Join(strings.Split(name, "/")[:strings.Count(before, "/")]...)), inside, true
}

var generatedPatterns = sync.OnceValue(func() change.Patterns { return change.MustPatterns(generated...) })

// IsGenerated reports whether a file's path says that a tool wrote it.
func IsGenerated(name string) bool { return generatedPatterns().Match(strings.ToLower(name)) }
