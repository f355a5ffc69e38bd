package completion

import (
	"errors"

	"github.com/gatepost-action/gatepost/internal/artifact"
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/story"
)

// loadBase reads how things stood at the merge base, to learn which claims are new.
func (s *storyCase) loadBase() error {
	s.was = map[*artifact.Artifact]*artifact.Artifact{}
	for _, a := range s.Artifacts {
		old := a
		if f, changed := s.changed[a.Path]; changed {
			var err error
			if old, err = before(s.change, f, readArtifact); err != nil {
				return err
			}
		}
		var known []story.Claim
		if s.was[a] = old; old != nil {
			known = old.Files
		}
		s.addClaims(a.Files, known, a, s.whole)
	}
	if s.Story == nil {
		return nil
	}

	old := s.Story
	if f, changed := s.changed[s.StoryPath]; changed {
		var err error
		if old, err = before(s.change, f, readStory); err != nil {
			return err
		}
	}
	if old == nil {
		old = &story.Story{}
	}
	if s.Story.Status.Finished() && s.Story.Status > old.Status {
		s.finishes = &report.Finding{Path: s.StoryPath, Line: s.Story.StatusField.Line}
	}
	// Until work begins, a File List is a plan.
	if s.Story.Status != story.Planned || s.finishes != nil {
		s.addClaims(s.Story.Files, old.Files, nil, s.finishes != nil && (s.whole || old.Status == story.Planned))
	}
	return nil
}

// before reads a file as it stood at the merge base: nil if it was not there, or
// could not have been judged.
func before[T any](c *change.Change, f change.File, read func(change.Tree, string) (*T, error)) (*T, error) {
	if f.PathBefore() == "" {
		return nil, nil
	}
	old, err := read(c.Before, f.PathBefore())
	if errors.As(err, new(*artifact.Invalid)) || errors.As(err, new(*change.TooLargeError)) {
		return nil, nil
	}
	return old, err
}

func (s *storyCase) addClaims(claims, known []story.Claim, by *artifact.Artifact, judgeOld bool) {
	type key struct {
		path    string
		deleted bool
	}
	old, seen := map[key]bool{}, map[key]bool{}
	for _, c := range known {
		old[key{c.Path, c.Action == story.Deleted}] = true
	}
	for _, c := range claims {
		if k := (key{c.Path, c.Action == story.Deleted}); !seen[k] {
			seen[k] = true
			s.claims = append(s.claims, claim{Claim: c, artifact: by, isNew: !old[k], judged: !old[k] || judgeOld})
		}
	}
}

// judges reports whether something that an artifact says is up for judgement: it
// is unless the artifact said the same at the merge base.
func (s *storyCase) judges(a *artifact.Artifact, same func(old *artifact.Artifact) bool) bool {
	return s.whole || s.was[a] == nil || !same(s.was[a])
}
