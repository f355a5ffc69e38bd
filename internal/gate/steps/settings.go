package steps

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
)

// Gate is the steps gate, with the settings of the policy's steps key.
type Gate struct {
	Paths change.Patterns `yaml:"paths"` // Patterns of the agent definitions. The default is Markdown under any agents folder.
}

func (s Gate) Loosens(other gate.Gate) (list gate.Loosenings) {
	old := other.(Gate)
	list.If((s.Paths == nil) != (old.Paths == nil) || !s.Paths.Includes(old.Paths), "changes which files are agent definitions (`steps.paths`)")
	return list
}

// covers reports whether a changed file is judged, if it has steps.
func (s Gate) covers(name string) bool {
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
