package completion

import (
	"cmp"
	"errors"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A storyCase is one story, as rules see it.
type storyCase struct {
	*run
	*StoryFiles
	err error // why it cannot be judged

	// judgeAll makes the rules judge every claim, not only the new ones.
	judgeAll bool
	// finishedAt is the line that newly marks the story as finished, or nil.
	finishedAt *report.Finding
	required   []bmad.Role
	// baseArtifacts maps each artifact to its version at the merge base, or to nil.
	baseArtifacts map[*bmad.Artifact]*bmad.Artifact
	claims        []claim
	unclaimed     []string
}

// A claim is a statement, in a story or an artifact, that a file was worked on.
type claim struct {
	bmad.Claim
	artifact *bmad.Artifact // nil for the File List
	// isNew means that this change makes the claim, so the file must be in the diff. judged means that the file must exist,
	// whichever change made it.
	isNew, judged bool
}

// casesOf returns the cases for one key. Stories that share a key are judged separately, under their file names,
// unless an artifact or a sprint file uses the key: then it is ambiguous.
func (r *run) casesOf(c *changedStory) (cases []*storyCase) {
	if !c.onlyStoryFiles() {
		return []*storyCase{r.caseOf(c)}
	}
	var names []string
	for _, name := range c.stories {
		if s := r.caseOf(&changedStory{storyID: c.storyID, stories: []string{name}}); s != nil {
			cases, names = append(cases, s), append(names, stemOf(name))
		}
	}
	for i := 0; len(cases) > 1 && i < len(cases); i++ {
		cases[i].Key = names[i]
	}
	return cases
}

// caseOf returns nil if the change only touches a note whose name starts with a story's key.
func (r *run) caseOf(c *changedStory) *storyCase {
	s := &storyCase{run: r, StoryFiles: &StoryFiles{Key: c.key}, finishedAt: c.finishedAt}
	all, err := r.head()
	if err != nil {
		s.err = err
		return s
	}
	files, err := r.load(r.change.After, all, c.storyID, c.candidates(all.stories[c.storyID]), c.artifacts)
	if err != nil {
		s.err = err
		return s
	}
	if c.onlyStoryFiles() && (files.Story == nil || !files.Story.IsStory()) {
		return nil
	}
	s.StoryFiles = files
	if s.err = s.loadBase(); s.err == nil && s.finishedAt != nil {
		s.required, s.err = r.requiredIn(c.root, all)
	}
	return s
}

// requiredIn returns the roles that must leave an artifact in a project. By default a project without artifacts needs none.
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

// inArtifact returns a finding on a line of an artifact.
func inArtifact(a *bmad.Artifact, line int, message, hint string) report.Finding {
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

// loadBase reads the story and its artifacts at the merge base, to find out which claims are new.
func (s *storyCase) loadBase() error {
	s.baseArtifacts = map[*bmad.Artifact]*bmad.Artifact{}
	for _, a := range s.Artifacts {
		old, err := atBase(s.run, a.Path, a, readArtifact)
		if err != nil {
			return err
		}
		s.baseArtifacts[a] = old
		s.addClaims(a.Files, cmp.Or(old, &bmad.Artifact{}).Files, a, s.judgeAll)
	}
	if s.Story == nil {
		return nil
	}

	old, err := atBase(s.run, s.StoryPath, s.Story, readStory)
	if err != nil {
		return err
	}
	old = cmp.Or(old, &bmad.Story{})
	if s.Story.Status.Finished() && s.Story.Status > old.Status {
		s.finishedAt = &report.Finding{Path: s.StoryPath, Line: s.Story.StatusField.Line}
	}
	// Until work begins, a File List is a plan.
	if s.Story.Status != bmad.Planned || s.finishedAt != nil {
		s.addClaims(s.Story.Files, old.Files, nil, s.finishedAt != nil && (s.judgeAll || old.Status == bmad.Planned))
	}
	return nil
}

// atBase returns a file as it was at the merge base, which is current if the change does not touch it. It returns nil
// if the file was absent, invalid or too large.
func atBase[T any](r *run, name string, current *T, read func(change.Tree, string) (*T, error)) (*T, error) {
	f, changed := r.changed[name]
	if !changed {
		return current, nil
	}
	if f.PathBefore() == "" {
		return nil, nil
	}
	old, err := read(r.change.Before, f.PathBefore())
	if errors.As(err, new(*data.Error)) || errors.As(err, new(*change.TooLargeError)) {
		return nil, nil
	}
	return old, err
}

func (s *storyCase) addClaims(claims, known []bmad.Claim, by *bmad.Artifact, judgeOld bool) {
	type key struct {
		path    string
		deleted bool
	}
	old, seen := map[key]bool{}, map[key]bool{}
	for _, c := range known {
		old[key{c.Path, c.Action == bmad.Deleted}] = true
	}
	for _, c := range claims {
		if k := (key{c.Path, c.Action == bmad.Deleted}); !seen[k] {
			seen[k] = true
			s.claims = append(s.claims, claim{Claim: c, artifact: by, isNew: !old[k], judged: !old[k] || judgeOld})
		}
	}
}

// previous returns the version of an artifact whose faults are not reported again, or nil if all of them are.
func (s *storyCase) previous(a *bmad.Artifact) *bmad.Artifact {
	if s.judgeAll {
		return nil
	}
	return s.baseArtifacts[a]
}
