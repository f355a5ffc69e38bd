package spec

import (
	"fmt"
	"path"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
)

// Find returns the specs under a folder ("." is the root). Where settings and
// detection recognise none, it returns every Markdown file there that is no
// README, template or companion.
func (g Gate) Find(tree change.Tree, folder string) ([]string, error) {
	names, err := tree.List()
	if err != nil {
		return nil, fmt.Errorf("cannot look for specs in %s: %w", folder, err)
	}
	prefix := strings.TrimPrefix(path.Clean(folder)+"/", "./")
	var specs, others []string
	for _, name := range names {
		switch inside, ok := strings.CutPrefix(name, prefix); {
		case !ok:
		case g.Settings.selects(name):
			specs = append(specs, name)
		case isMarkdown(name) && !plain.setsAside(inside) && !g.Settings.Except.Match(name):
			others = append(others, name)
		}
	}
	if len(specs) == 0 {
		return others, nil
	}
	return specs, nil
}

// selects reports whether a file is a spec.
func (s Settings) selects(name string) bool {
	switch {
	case s.Except.Match(name):
		return false
	case len(s.Paths) == 0:
		return plain.holds(name)
	default: // a pattern that names a folder covers its pictures too
		ext := strings.ToLower(path.Ext(name))
		return s.Paths.Match(name) && textExtensions[ext]
	}
}

var textExtensions = setOf(".md .markdown .mdx .mdown .mkd .txt")
