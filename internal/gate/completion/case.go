package completion

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A storyCase is one story under judgement.
type storyCase struct {
	*run
	*StoryFiles
	err error // why it cannot be judged

	// whole judges all that is claimed, and not only what is new.
	whole bool
	// finishes is where the story is newly called finished, if it is.
	finishes *report.Finding
	required []bmad.Role
	// was holds each artifact as it stood at the merge base, if it did.
	was       map[*bmad.Artifact]*bmad.Artifact
	claims    []claim
	unclaimed []string
}

// A claim is a story's or an artifact's word that a file was worked on.
type claim struct {
	bmad.Claim
	artifact *bmad.Artifact // nil for the File List
	// isNew says that the claim is about this change. One that is merely judged
	// is about a file that must exist by now, whenever it was made.
	isNew, judged bool
}

// casesOf judges stories that merely share a key one by one, under their names.
// The key is ambiguous only where an artifact or a sprint file uses it.
func (r *run) casesOf(l *changedStory) []*storyCase {
	leads := []*changedStory{l}
	if l.artifacts == nil && l.finishes == nil {
		leads = nil
		for _, name := range l.stories {
			leads = append(leads, &changedStory{id: l.id, stories: []string{name}})
		}
	}
	var cases []*storyCase
	var names []string
	for _, one := range leads {
		if s := r.caseOf(one); s != nil {
			cases, names = append(cases, s), append(names, strings.Join(one.stories, ""))
		}
	}
	for i := 0; len(cases) > 1 && i < len(cases); i++ {
		cases[i].Key = strings.TrimSuffix(path.Base(names[i]), path.Ext(names[i]))
	}
	return cases
}

// caseOf returns nil if the lead was only to a note that bears a story's key.
func (r *run) caseOf(l *changedStory) *storyCase {
	s := &storyCase{run: r, StoryFiles: &StoryFiles{Key: l.key}, finishes: l.finishes}
	all, err := r.head()
	if err != nil {
		s.err = err
		return s
	}
	d, err := r.storyFiles(r.change.After, all, l.id, l.candidates(all.stories[l.id]), l.artifacts)
	if err != nil {
		s.err = err
		return s
	}
	if l.artifacts == nil && l.finishes == nil && (d.Story == nil || !d.Story.IsStory()) {
		return nil
	}
	s.StoryFiles = d
	if s.err = s.loadBase(); s.err == nil && s.finishes != nil {
		s.required, s.err = r.requiredIn(l.root, all)
	}
	return s
}

// candidates narrows the files with a story's key to those that the change means.
func (l *changedStory) candidates(all []string) []string {
	named := slices.IndexFunc(all, func(name string) bool { return strings.TrimSuffix(path.Base(name), path.Ext(name)) == l.name })
	switch {
	case named >= 0:
		return all[named : named+1]
	case l.artifacts == nil && l.finishes == nil:
		return l.stories
	default:
		return all
	}
}

// requiredIn asks for no artifacts of a project that keeps none.
func (r *run) requiredIn(root string, head *storyIndex) ([]bmad.Role, error) {
	if r.Require != nil || head.keepsArtifacts[root] {
		return r.requiredRoles(), nil
	}
	paths, err := r.change.Base.List()
	if err != nil || !r.index(paths).keepsArtifacts[root] {
		return nil, err
	}
	return r.requiredRoles(), nil
}

// in returns a finding on a line of an artifact.
func in(a *bmad.Artifact, line int, message, hint string) report.Finding {
	f := report.Finding{Path: a.Path, Line: line, Message: message, Hint: hint}
	if lines := strings.SplitN(a.Text, "\n", line+1); line > 0 && line <= len(lines) {
		f.Source = lines[line-1]
	}
	return f
}

// inStory returns a finding on a line of the story.
func (s *storyCase) inStory(line int, message, hint string) report.Finding {
	line = max(line, 1)
	return report.Finding{Path: s.StoryPath, Line: line, Source: s.Story.Doc.Line(line), Message: message, Hint: hint}
}

func agentOf(a *bmad.Artifact) string {
	if a.Role == bmad.Other {
		return report.Code(a.Agent)
	}
	return "the " + string(a.Role)
}

func (s *storyCase) hasArtifacts() bool { return len(s.Artifacts)+len(s.Invalid) > 0 }
