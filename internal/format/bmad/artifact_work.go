package bmad

import (
	"path"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

func (a *Artifact) readFiles(n *data.Node, action Action) error {
	for _, item := range list(n) {
		name := item
		if item.Kind == data.Table {
			name = field(item, "path", "file")
		}
		if name == nil || name.Kind != data.String {
			return &Invalid{item.Line, "`" + n.Key + "` must be a list of paths"}
		}
		if file := cleanArtifactPath(name.Text); file != "" {
			a.Files = append(a.Files, Claim{Path: file, Line: name.Line, Action: action})
		}
	}
	return nil
}

// cleanArtifactPath returns the path in what an agent wrote, or "" for a way of saying "none".
func cleanArtifactPath(written string) string {
	name := strings.TrimSpace(written)
	if i := strings.LastIndex(name, " ("); i > 0 && strings.HasSuffix(name, ")") && !strings.Contains(name[i:], "/") {
		name = name[:i] // a note, as in "a.go (new)"
	}
	name = strings.Trim(name, "` ")
	if i := strings.LastIndexByte(name, ':'); i > 0 && strings.Trim(name[i+1:], "0123456789-") == "" {
		name = name[:i] // lines, as in "a.go:12-30"
	}
	name = strings.ReplaceAll(name, `\`, "/")
	clean := path.Clean(name)
	switch strings.ToLower(clean) {
	case ".", "-", "none", "(none)", "n/a":
		return ""
	}
	if strings.HasSuffix(name, "/") { // a folder, as in a story's claims
		return strings.TrimSuffix(clean, "/") + "/"
	}
	return clean
}

// readTasks reads a list of tasks. One that has no status of its own is done only
// if the list is of tasks that are claimed.
func (a *Artifact) readTasks(n *data.Node, claimed bool) error {
	for _, item := range list(n) {
		done, refuted := claimed, false
		if status := scalar(item, "implemented", "status"); status != nil {
			done = outcomeOf(status.Text) == Succeeded
			refuted = !done
		}
		switch task := label(item, "task", "description", "title", "name"); {
		case task == "": // a bare count of tasks is evidence for none
		case done:
			a.Tasks = append(a.Tasks, task)
		case refuted:
			a.Refuted = append(a.Refuted, task)
		}
		if done && claimed {
			if err := a.readFiles(field(item, "files"), Listed); err != nil {
				return err
			}
		}
	}
	return nil
}

// readIssues counts the must-fix issues in a list or a table of counts. Reviews
// state the same issues in several fields, so the largest count stands.
func (a *Artifact) readIssues(n *data.Node) {
	if a.Role == Builder || a.Role == Fixer { // theirs are issues that they dealt with
		return
	}
	listed := fold(n.Key) == "mustfix"
	var total int
	switch {
	case listed && n.Kind == data.Table && scalar(n, "description", "severity") != nil:
		total = 1
	case listed:
		total = size(n)
	case n.Kind == data.Table:
		total = max(size(field(n, "critical"))+size(field(n, "high")), size(field(n, "mustfix")))
	default:
		for _, issue := range n.Items() {
			switch fold(textOf(scalar(issue, "classification", "severity"))) {
			case "mustfix", "critical", "high":
				total++
			}
		}
	}
	if total > a.MustFix {
		a.MustFix, a.MustFixLine = total, n.Line
	}
}

// size returns how many things n counts or lists.
func size(n *data.Node) int {
	if c := count(n); c != nil {
		return *c
	}
	switch fold(textOf(n)) {
	case "", "none", "na", "false":
		return len(n.Items())
	}
	return 1
}
