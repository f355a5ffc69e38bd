package steps

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
)

// Settings are the policy's steps section.
type Settings struct {
	// Paths replaces the default: Markdown under any agents folder.
	Paths change.Patterns `yaml:"paths"`
}

// Loosens lists, each to follow "this change", what s lets pass that old may not.
func (s Settings) Loosens(old Settings) []string {
	if (s.Paths == nil) != (old.Paths == nil) || !s.Paths.Includes(old.Paths) {
		return []string{"changes which files are agent definitions (`steps.paths`)"}
	}
	return nil
}

// covers reports whether a changed file is judged, if it has steps.
func (s Settings) covers(name string) bool {
	if s.Paths != nil {
		return isMarkdown(name) && s.Paths.Match(name)
	}
	return isMarkdown(name) && !isForeign(name) && slices.Contains(folders(name), "agents")
}

func isMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx"}, strings.ToLower(path.Ext(name)))
}

// isForeign reports whether a file is a fixture or another project's.
func isForeign(name string) bool {
	return slices.ContainsFunc(folders(name), change.HoldsCopies)
}

func folders(name string) []string { return strings.Split(strings.ToLower(path.Dir(name)), "/") }
