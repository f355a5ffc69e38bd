package completion

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/gate"
)

// houseDemandsRecord reports whether the project's stories at the merge base set the standard of a Dev Agent Record.
func (s *storyCase) houseDemandsRecord() (bool, error) {
	peers, err := s.peers()
	if err != nil {
		return false, err
	}
	sample := gate.Sample(gate.House(peers, path.Dir(s.StoryPath)), gate.MaxSample)
	house := strings.Join(sample, "\n")
	if demands, known := s.houses[house]; known {
		return demands, nil
	}
	stories := map[string]*bmad.Story{}
	for _, name := range sample {
		story, err := readStory(s.change.Before, name)
		if err != nil && !errors.As(err, new(*change.TooLargeError)) {
			return false, err
		}
		if story != nil && story.IsStory() && story.Template == bmad.Classic {
			stories[name] = story
		}
	}
	s.houses[house] = demandRecord(stories)
	return s.houses[house], nil
}

// peers returns the files at the merge base that may be classic stories of the same project, sorted.
func (s *storyCase) peers() (peers []string, _ error) {
	before, err := s.before()
	if err != nil {
		return nil, err
	}
	for story, names := range before.stories {
		for _, name := range names {
			if story.root != s.root || isFromBuild(name) || len(names) > 1 && bmad.ReadName(name).SuggestsNote() {
				continue
			}
			if may, err := before.mayBeStory(story, name); err != nil {
				return nil, err
			} else if may {
				peers = append(peers, name)
			}
		}
	}
	slices.Sort(peers)
	return peers, nil
}

// demandRecord counts the votes of a sample. Only a finished story shows whether records get filled, so those decide if
// they are enough for a house. Otherwise the unfinished ones vote too, by whether their template has a record.
func demandRecord(sample map[string]*bmad.Story) bool {
	var finished, all []string
	for name, story := range sample {
		if all = append(all, name); story.Status.Finished() {
			finished = append(finished, name)
		}
	}
	for _, voters := range [][]string{finished, all} {
		if tooFew := gate.House(voters, "") == nil; tooFew {
			continue
		}
		have := 0
		for _, name := range voters {
			if story := sample[name]; story.Record.Filled || !story.Status.Finished() && story.Record.Section >= 0 {
				have++
			}
		}
		return gate.Demands(have, len(voters))
	}
	return true
}
