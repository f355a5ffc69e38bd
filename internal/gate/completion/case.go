package completion

import (
	"cmp"
	"errors"
	"slices"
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
	hadRecord     bool // whether the story had a Dev Agent Record there, filled or not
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

// casesOf returns the cases for one key: the story that an artifact or a sprint file refers to, and every other story with
// that key that the change touches. Those others go by their file names, unless one is the only classic story.
func (r *run) casesOf(c *changedStory) (cases []*storyCase) {
	others := c.stories
	if !c.onlyStoryFiles() {
		if s := r.caseOf(c); s != nil {
			if cases = append(cases, s); s.err != nil {
				return cases
			}
			others = slices.DeleteFunc(slices.Clone(others), func(name string) bool { return name == s.StoryPath })
		}
	}
	stems := map[*storyCase]string{}
	for _, name := range others {
		if s := r.caseOf(&changedStory{storyID: c.storyID, stories: []string{name}}); s != nil {
			cases, stems[s] = append(cases, s), stemOf(name)
		}
	}
	classic := slices.DeleteFunc(slices.Clone(cases), func(s *storyCase) bool { return isFromBuild(s.StoryPath) })
	for s, stem := range stems {
		if len(cases) > 1 && !slices.Equal(classic, []*storyCase{s}) {
			s.Key = stem
		}
	}
	return cases
}

// caseOf returns nil if what the change touches turns out to be no story.
func (r *run) caseOf(c *changedStory) *storyCase {
	s := &storyCase{run: r, finishedAt: c.finishedAt}
	if s.StoryFiles, s.err = r.filesOf(c); s.err != nil {
		s.StoryFiles = &StoryFiles{Key: c.key}
		return s
	}
	if s.StoryFiles == nil {
		return nil
	}
	// Waivers quote a hash of the key, which for artifacts without numbers has always been the name before the agent's.
	if _, numbered := bmad.KeyOf(c.key); !numbered && c.artifacts != nil {
		s.Key, _ = bmad.SplitName(strings.ToLower(c.artifacts[0]))
	}
	leavesArtifacts := r.Require != nil || s.hasArtifacts() || s.Story == nil || s.Story.Template == bmad.Classic // Build writes none
	if s.err = s.loadBase(); s.err == nil && s.finishedAt != nil && leavesArtifacts {
		s.required, s.err = r.requiredIn(c.root)
	}
	return s
}

// filesOf returns nil for a note beside the stories, and for a sprint file's line about some other kind of work.
func (r *run) filesOf(c *changedStory) (*StoryFiles, error) {
	all, err := r.head()
	if err != nil {
		return nil, err
	}
	if c.onlyStoryFiles() {
		if may, err := all.mayBeStory(c.storyID, c.stories[0]); !may {
			return nil, err
		}
	}
	files, err := r.load(all, c.storyID, c.candidates(all), c.artifacts)
	if err != nil {
		return nil, err
	}
	if c.onlyStoryFiles() {
		if is, err := all.isStory(c.storyID, c.stories[0], files.Story); !is {
			return nil, err
		}
	} else if c.artifacts == nil && files.Story == nil && c.name.Form != bmad.Numbered && all.artifacts[c.storyID] == nil {
		return nil, nil
	}
	return files, nil
}

// requiredIn returns the roles that must leave an artifact in a project. By default a project without artifacts needs none.
func (r *run) requiredIn(root string) ([]bmad.Role, error) {
	if r.Require != nil {
		return r.requiredRoles(), nil
	}
	all, err := r.head()
	if err == nil && !all.keepsArtifacts[root] {
		all, err = r.index(r.change.Base)
	}
	if err != nil || !all.keepsArtifacts[root] {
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
	s.hadRecord = old != nil && old.Record.Section >= 0
	old = cmp.Or(old, &bmad.Story{})
	if s.Story.Status.Finished() && s.Story.Status > old.Status {
		s.finishedAt = &report.Finding{Path: s.StoryPath, Line: s.Story.StatusField.Line}
	}
	// Until work begins, a File List is a plan.
	if s.Story.Status != bmad.Planned || s.finishedAt != nil {
		listed, known := s.Story.Claims(s.has), old.Claims(s.has)
		if old.Status.Finished() {
			same, err := s.reworded(listed, known)
			if err != nil {
				return err
			}
			known = append(known, same...)
		}
		s.addClaims(listed, known, nil, s.finishedAt != nil && (s.judgeAll || old.Status == bmad.Planned))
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
