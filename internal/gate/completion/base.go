package completion

import (
	"errors"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/report"
)

// loadBase reads how things stood at the merge base, to learn which claims are new.
func (s *storyCase) loadBase() error {
	s.was = map[*bmad.Artifact]*bmad.Artifact{}
	for _, a := range s.Artifacts {
		old := a
		if f, changed := s.changed[a.Path]; changed {
			var err error
			if old, err = before(s.change, f, readArtifact); err != nil {
				return err
			}
		}
		var known []bmad.Claim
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
		old = &bmad.Story{}
	}
	if s.Story.Status.Finished() && s.Story.Status > old.Status {
		s.finishes = &report.Finding{Path: s.StoryPath, Line: s.Story.StatusField.Line}
	}
	// Until work begins, a File List is a plan.
	if s.Story.Status != bmad.Planned || s.finishes != nil {
		s.addClaims(s.Story.Files, old.Files, nil, s.finishes != nil && (s.whole || old.Status == bmad.Planned))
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
	if errors.As(err, new(*bmad.Invalid)) || errors.As(err, new(*change.TooLargeError)) {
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

// judges reports whether something that an artifact says is up for judgement: it
// is unless the artifact said the same at the merge base.
func (s *storyCase) judges(a *bmad.Artifact, same func(old *bmad.Artifact) bool) bool {
	return s.whole || s.was[a] == nil || !same(s.was[a])
}
