// Package gitignore tells whether a tree's .gitignore files cover a path.
package gitignore

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

const maxSize = change.MiB

// A Matcher reads only the ignore files on the way to the paths it is asked
// about, each once. It is safe for concurrent use.
type Matcher struct {
	tree change.Tree

	mu    sync.Mutex
	rules map[string][]rule // by folder
}

// New returns the matcher of a tree. A nil tree ignores nothing.
func New(tree change.Tree) *Matcher {
	return &Matcher{tree: tree, rules: map[string][]rule{}}
}

// Ignores reports whether git would leave a file or folder untracked. As in git,
// the deepest file and the last line win, and nothing in an ignored folder can be re-included.
func (m *Matcher) Ignores(name string, isFolder bool) (bool, error) {
	if m.tree == nil {
		return false, nil
	}
	segments := strings.Split(name, "/")
	files := make([][]rule, len(segments))
	for depth := range segments {
		var err error
		if files[depth], err = m.rulesIn(path.Join(segments[:depth]...)); err != nil {
			return false, err
		}
		ignored, folder := false, isFolder || depth < len(segments)-1
		for from, rules := range files[:depth+1] {
			relative := path.Join(segments[from : depth+1]...)
			for _, r := range rules {
				if (folder || !r.foldersOnly) && doublestar.MatchUnvalidated(r.glob, relative) {
					ignored = !r.negated
				}
			}
		}
		if ignored {
			return true, nil
		}
	}
	return false, nil
}

func (m *Matcher) rulesIn(folder string) ([]rule, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if rules, ok := m.rules[folder]; ok {
		return rules, nil
	}
	name := path.Join(folder, ".gitignore")
	data, err := change.ReadFile(m.tree, name, maxSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, change.ErrNotFile) {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	m.rules[folder] = parse(text.Decode(data))
	return m.rules[folder], nil
}

// A rule is one line of an ignore file.
type rule struct {
	glob                 string // from the file's folder
	negated, foldersOnly bool
}

// parse skips malformed lines, which match nothing in git either.
func parse(content string) []rule {
	var rules []rule
	quoteBraces := strings.NewReplacer("{", `\{`, "}", `\}`)
	for line := range strings.SplitSeq(content, "\n") {
		if !strings.HasSuffix(line, `\ `) {
			line = strings.TrimRight(line, " ")
		}
		if line == "" || line[0] == '#' {
			continue
		}
		var r rule
		line, r.negated = strings.CutPrefix(line, "!")
		line, r.foldersOnly = strings.CutSuffix(line, "/")
		if !strings.Contains(line, "/") {
			line = "**/" + line
		}
		if strings.HasSuffix(line, "/**") { // what is inside, not the folder itself
			line += "/*"
		}
		r.glob = quoteBraces.Replace(strings.TrimPrefix(line, "/"))
		if doublestar.ValidatePattern(r.glob) {
			rules = append(rules, r)
		}
	}
	return rules
}
