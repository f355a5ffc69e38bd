package spec

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// MaxSize is the size of the largest spec that is read.
const MaxSize = 2 * change.MiB

var errNotText = errors.New("not text; save it as UTF-8")

// A Spec is a parsed spec file, as rules see it.
type Spec struct {
	Path string
	Doc  *markdown.Document

	titles     []title          // one for each of Doc.Sections
	sectionsOn map[*topic][]int // indexes in Doc.Sections
	specContext
	// fragments and companions are the files that are judged with it.
	fragments, companions func() ([]*Spec, error)
}

// A specContext is what a spec is judged against.
type specContext struct {
	dialect  *dialect
	repo     *repository
	settings *Gate

	// houses is nil unless a change is judged, and the policy says neither which files are specs nor their dialect.
	houses *houses
	levels rule.Levels
}

// isLenient reports whether a built-in rule judges a change with no word from the policy. It then reports no old fault,
// and demands only the sections of the house.
func (c specContext) isLenient(id string) bool {
	return c.houses != nil && !c.levels.Sets(rule.Info{ID: id, Gate: Name})
}

// finding returns a finding on a line of the spec.
func (s *Spec) finding(line int, message, hint string) report.Finding {
	return report.Finding{Path: s.Path, Line: line, Message: message, Hint: hint, Source: s.Doc.Line(line)}
}

var finishedStatuses = setOf("done complete completed implemented superseded")

// finished reports whether the spec's status says that the work is over. Its paths may have been moved since.
func (s *Spec) finished() bool {
	status, _ := s.Doc.Field("status")
	return finishedStatuses[firstWord(text.Words(status.Value))]
}

func (c specContext) load(draft Draft) (*Spec, error) {
	data, err := c.read(draft)
	if err != nil {
		return nil, err
	}
	if text.IsBinary(data) {
		return nil, fmt.Errorf("%s is %w", draft.Path, errNotText)
	}
	doc := markdown.ParseLenient(text.Decode(data))
	s := &Spec{
		Path: draft.Path, Doc: doc, titles: readTitles(doc), specContext: c,
		fragments:  sync.OnceValues(func() ([]*Spec, error) { return c.loadRelated(draft.Path, c.dialect.fragments) }),
		companions: sync.OnceValues(func() ([]*Spec, error) { return c.loadRelated(draft.Path, c.dialect.companionsOf(draft.Path)) }),
	}
	s.sectionsOn = s.findSections()
	return s, nil
}

func (c specContext) read(draft Draft) ([]byte, error) {
	if len(draft.Data) > MaxSize {
		return nil, &change.TooLargeError{Path: draft.Path, Limit: MaxSize}
	}
	if draft.Data != nil {
		return draft.Data, nil
	}
	data, err := change.ReadFile(c.repo.head.tree, draft.Path, MaxSize)
	if _, tooLarge := errors.AsType[*change.TooLargeError](err); err != nil && !tooLarge && !errors.Is(err, change.ErrNotFile) {
		err = fmt.Errorf("cannot read %s: %w", draft.Path, err)
	}
	return data, err
}

// loadRelated loads the files that match globs, which are relative to a spec's folder.
func (c specContext) loadRelated(spec string, globs []string) ([]*Spec, error) {
	if globs == nil {
		return nil, nil
	}
	names, err := c.repo.head.tree.List()
	if err != nil {
		return nil, err
	}
	var specs []*Spec
	for _, name := range related(names, spec, globs) {
		switch s, err := c.load(Draft{Path: name}); {
		case err == nil:
			specs = append(specs, s)
		case !errors.Is(err, change.ErrNotFile):
			return nil, err
		}
	}
	return specs, nil
}

// isUnjudgeable tells a file that is too large, binary or no file at all from one that could not be fetched.
func isUnjudgeable(err error) bool {
	return errors.As(err, new(*change.TooLargeError)) || errors.Is(err, change.ErrNotFile) || errors.Is(err, errNotText)
}

// related returns the sorted names that match globs, which are relative to a spec's folder.
func related(names []string, spec string, globs []string) (found []string) {
	if globs == nil {
		return nil
	}
	folder, _ := path.Split(spec)
	for _, name := range withPrefix(names, folder) {
		if name != spec && matchesAny(globs, strings.ToLower(name[len(folder):])) {
			found = append(found, name)
		}
	}
	return found
}
