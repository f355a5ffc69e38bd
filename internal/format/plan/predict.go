package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Describe makes the stage's tasks the task description of c.
func (s Stage) Describe(c *change.Change) {
	if c.Texts == nil {
		c.Texts = map[change.TextKind]string{}
	}
	c.Texts[change.TaskText] = s.text
	for _, t := range s.Tasks {
		c.Tasks = append(c.Tasks, change.Task{Name: t.Name(), Text: t.Text, Path: s.Plan.RepositoryPath(), Line: t.Line})
	}
}

// Predict judges the change that the stage declares against a work tree. A
// finding on a declared file names the task, and a note names the tasks that
// declare nothing, since rules on paths cannot see what those will do.
func (s Stage) Predict(tree change.Tree, judge func(*change.Change) *report.Report) (*report.Report, error) {
	existing, err := tree.List()
	if err != nil {
		return nil, err
	}
	p := prediction{present: map[string]bool{}}
	for _, name := range existing {
		p.present[name] = true
	}
	p.run(s.Earlier)
	p.run(s.Tasks)

	c := &change.Change{Files: slices.Collect(maps.Values(p.files)), Before: tree, After: tree, Base: tree, Lines: predictedLines{}}
	change.SortFiles(c.Files)
	c.Predicted = true
	s.Describe(c)
	judged := judge(c)
	for _, r := range judged.Results {
		for i, f := range r.Findings {
			if tasks := p.declaredBy[f.Path]; tasks != nil && f.Line == 0 {
				r.Findings[i].Message += fmt.Sprintf(" (declared by %s)", report.Join(tasks, "and"))
			}
		}
	}
	var withoutFiles []string
	for _, t := range s.Tasks {
		if len(t.Files) == 0 {
			withoutFiles = append(withoutFiles, t.Name())
		}
	}
	if withoutFiles != nil && len(judged.Results) > 0 {
		note := "No files are declared by " + report.Join(withoutFiles, "or") + ", so rules on paths do not see that work."
		judged.Notes = append(judged.Notes, note)
	}
	return judged, nil
}

// A prediction simulates tasks on the list of a tree's files.
type prediction struct {
	present    map[string]bool
	files      map[string]change.File // the net change of the last run, by path
	declaredBy map[string][]string
}

func (p *prediction) run(tasks []*Task) {
	p.files, p.declaredBy = map[string]change.File{}, map[string][]string{}
	for _, t := range tasks {
		for _, declared := range t.Files {
			for _, f := range p.expand(declared) {
				p.apply(f)
				for _, name := range []string{f.Path, f.OldPath} {
					if name != "" && !slices.Contains(p.declaredBy[name], t.Name()) {
						p.declaredBy[name] = append(p.declaredBy[name], t.Name())
					}
				}
			}
		}
	}
}

var statuses = map[Action]change.Status{
	Create: change.Added, Modify: change.Modified, Test: change.Modified, Delete: change.Deleted, Rename: change.Renamed,
}

// expand returns the changes that one declaration stands for.
func (p *prediction) expand(d File) []change.File {
	var members []string // of a folder or a pattern
	source := cmp.Or(d.OldPath, d.Path)
	if d.Action != Create && !p.present[source] {
		pattern := isPattern(source)
		for name := range p.present {
			if strings.HasPrefix(name, source+"/") || pattern && matches(source, name) {
				members = append(members, name)
			}
		}
	}
	f := change.File{Path: d.Path, OldPath: d.OldPath, Status: statuses[d.Action]}
	if d.Action == Test && members == nil && !p.present[source] {
		f.Status = change.Added
	}
	// Work in a folder need not touch each of its files, so the folder stands for
	// itself. Like a submodule, it is one path that patterns take for a folder.
	if members == nil || f.Status == change.Modified && !isPattern(source) {
		f.Submodule = d.Folder || members != nil
		return []change.File{f}
	}
	var files []change.File
	for _, name := range members {
		if f.Path = name; d.Action == Rename {
			f.OldPath, f.Path = name, d.Path+"/"+strings.TrimPrefix(name, source+"/")
		}
		files = append(files, f)
	}
	return files
}

// apply folds f into the net change, as a diff over all the tasks would show it.
func (p *prediction) apply(f change.File) {
	source := cmp.Or(f.OldPath, f.Path)
	prior, seen := p.files[source]
	delete(p.files, source)
	delete(p.present, source)
	if f.Status != change.Deleted {
		p.present[f.Path] = true
	}
	switch {
	case !seen:
	case prior.Status == change.Added && f.Status == change.Deleted:
		return
	case prior.Status == change.Added:
		f.Status, f.OldPath = change.Added, ""
	case f.Status == change.Deleted:
		f.Path = prior.PathBefore()
	case f.Status == change.Renamed:
		f.OldPath, f.Edited = prior.PathBefore(), prior.Edited || prior.Status == change.Modified
	case prior.Status == change.Renamed:
		f.Status, f.OldPath, f.Edited = change.Renamed, prior.OldPath, true
	default:
		f.Status = change.Modified
	}
	p.files[f.Path] = f
}

// predictedLines implements [change.Lines] for a predicted change, whose lines are not known.
type predictedLines struct{}

const errNoLines = change.UnavailableError("it needs the changed lines, and a plan only names files")

func (predictedLines) Count(change.File) (change.Count, error) { return change.Count{}, errNoLines }
func (predictedLines) Hunks(change.File) (change.Hunks, error) { return nil, errNoLines }
