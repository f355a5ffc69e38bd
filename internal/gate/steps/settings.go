package steps

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/paths"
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
	return isMarkdown(name) && !paths.IsForeign(path.Dir(name)) && strings.Contains("/"+strings.ToLower(name), "/agents/")
}

func isMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx"}, strings.ToLower(path.Ext(name)))
}
