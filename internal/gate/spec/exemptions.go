package spec

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// errNeedsNoCriteria has no line of policy, because the spec's own tool would refuse the criteria.
var errNeedsNoCriteria = rule.NotDemandedError{What: "acceptance criteria that the spec's own format does without"}

// A declaration is a setting by which a spec says what kind it is.
type declaration struct {
	file       string // a YAML file beside the spec, or "" for the spec's front matter
	key, value string
}

// needsNoCriteria reports whether the spec is of a kind that has no acceptance criteria.
func (s *Spec) needsNoCriteria() (bool, error) {
	if declared, err := s.declares(s.dialect.noCriteria); declared || err != nil {
		return declared, err
	}
	fragments, err := s.fragments()
	return len(fragments) > 0 && !slices.ContainsFunc(fragments, (*Spec).hasPartWithCriteria), err
}

func (s *Spec) declares(d declaration) (bool, error) {
	if d.file == "" {
		return d.isIn(s.Doc.FrontMatter), nil
	}
	content, err := change.ReadFile(s.repo.head.tree, path.Join(path.Dir(s.Path), d.file), MaxSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !isUnjudgeable(err) {
		return false, err
	}
	return d.isIn(text.Decode(content)), nil
}

// isIn reports whether some YAML makes the declaration.
func (d declaration) isIn(settings string) bool {
	root, _ := data.ParseYAML(settings) // a malformed file declares nothing
	value := root.At(d.key)
	return d.key != "" && value != nil && strings.EqualFold(value.Text, d.value)
}

// hasPartWithCriteria reports whether a fragment holds anything but the parts that need no criteria.
func (s *Spec) hasPartWithCriteria() bool {
	const partLevel = 2
	isExempt := func(part markdown.Section) bool {
		return slices.Contains(s.dialect.partsWithoutCriteria, strings.ToLower(part.Title))
	}
	return !slices.ContainsFunc(s.Doc.Sections, isExempt) || slices.ContainsFunc(s.Doc.Sections, func(section markdown.Section) bool {
		if section.Level == partLevel {
			return section.Filled && !isExempt(section) && !strings.EqualFold(section.Title, "purpose")
		}
		isRequirement := section.Level == partLevel+1
		return isRequirement && (section.Parent < 0 || !isExempt(s.Doc.Sections[section.Parent]))
	})
}
