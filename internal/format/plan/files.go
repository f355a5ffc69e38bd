package plan

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A File is one path of a task's Files list.
type File struct {
	Action  Action `json:"action"`
	Path    string `json:"path"`               // of a file or a folder, or a pattern with * or {a,b}
	OldPath string `json:"old_path,omitempty"` // only of a rename
	Folder  bool   `json:"folder,omitempty"`   // written with a trailing slash
	Line    int    `json:"line"`
}

// An Action is what a task says that it does to a file.
type Action string

// The actions. A Test file is created or modified, depending on whether it exists.
const (
	Create Action = "create"
	Modify Action = "modify"
	Test   Action = "test"
	Delete Action = "delete"
	Rename Action = "rename"
)

var actions = map[string]Action{
	"create": Create, "add": Create, "new": Create,
	"modify": Modify, "edit": Modify, "update": Modify,
	"test": Test, "tests": Test,
	"delete": Delete, "remove": Delete,
	"rename": Rename, "move": Rename,
}

var (
	action = lazy.Regexp(`(?i)^[*_]*(` + strings.Join(slices.Sorted(maps.Keys(actions)), "|") + `)` +
		`[*_]*\s*(?:\([^)]*\)[*_]*\s*)?:(?:\*\*|__)?\s*`)
	// A path without backticks must look like one, to be told from a word.
	pathToken = lazy.Regexp("^(?:\\[?`([^`]+)`(?:\\]\\([^)]*\\))?|" +
		"([^\\s,;`(]*[./][^\\s,;`]*[^\\s,;.`]|[^\\s,;`(]+/|\\w*file\\b|[A-Z]{5,}\\b))")
	pathSeparator = lazy.Regexp(`^\s*(?:\([^)]*\)\s*)?(?:(→|->|=>|to\s)|[,;&+]?\s*(?:(?:and|also|plus)\s+)*)\s*`)
	lineSuffix    = lazy.Regexp(`(?::~?L?|#L)\d[\dL:,+ –-]*$`)
	arrow         = lazy.Regexp(`\s*(?:→|->|=>)\s*`)
)

func (p *Plan) readFiles(t *Task, f field) error {
	var (
		parent item   // the last bullet with an action
		act    Action // its action
		listed bool   // whether it named paths, so that bullets under it are notes
	)
	for i, it := range f.items {
		text := it.text
		switch m := action().FindStringSubmatch(text); {
		case m != nil:
			text = text[len(m[0]):]
			parent, act, listed = it, actions[strings.ToLower(m[1])], text != ""
			if !listed && i+1 < len(f.items) && f.items[i+1].indent > it.indent {
				continue
			}
		case act != "" && it.indent > parent.indent && !listed:
		case act != "" && it.indent > parent.indent && parent.indent >= 0,
			it.indent < 0 && i+1 < len(f.items), // a remark before the list
			saysNone().MatchString(text):
			continue
		default:
			return p.errorAt(it.line, "cannot read %q in the files of %s; "+
				"write Create:, Modify:, Test:, Delete: or Rename: and a path in backticks", it.text, t.Name())
		}
		if saysNone().MatchString(text) {
			continue
		}
		files, err := p.readPaths(act, text, it.line)
		if err != nil {
			return err
		}
		t.Files = append(t.Files, files...)
	}
	return nil
}

// readPaths reads the paths that follow an action.
func (p *Plan) readPaths(act Action, text string, line int) ([]File, error) {
	var files []File
	for _, written := range leadingPaths(text, act == Rename) {
		name := strings.ReplaceAll(lineSuffix().ReplaceAllString(strings.TrimSpace(written), ""), `\`, "/")
		f := File{Action: act, Path: path.Clean(name), Folder: strings.HasSuffix(name, "/"), Line: line}
		if first, _, _ := strings.Cut(f.Path, "/"); slices.Contains([]string{"", ".", "..", "~"}, first) || strings.HasSuffix(first, ":") {
			return nil, p.errorAt(line, "%q is not a path inside the repository; write it from the repository's root", written)
		}
		files = append(files, f)
	}
	switch {
	case files == nil:
		return nil, p.errorAt(line, "no path follows the action in this Files bullet; put it first, in backticks, and any note after a dash")
	case act != Rename:
		return files, nil
	case len(files) != 2:
		return nil, p.errorAt(line, "a rename needs two paths; write \"Rename: `old` -> `new`\"")
	}
	files[1].OldPath = files[0].Path
	return files[1:], nil
}

// leadingPaths returns the paths that text begins with. What follows is a note.
func leadingPaths(text string, renaming bool) []string {
	var paths []string
	for quoted := false; ; {
		m := pathToken().FindStringSubmatch(text)
		if m == nil || quoted && m[1] == "" {
			return paths
		}
		quoted = m[1] != ""
		paths = append(paths, arrow().Split(m[1]+m[2], -1)...)
		text = text[len(m[0]):]
		separator := pathSeparator().FindStringSubmatch(text)
		if separator[1] != "" && !renaming {
			return paths
		}
		text = text[len(separator[0]):]
	}
}
