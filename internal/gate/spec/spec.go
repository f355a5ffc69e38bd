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
)

// MaxSize is the size of the largest spec that is read.
const MaxSize = 2 * change.MiB

var errNotText = errors.New("not text; save it as UTF-8")

// A Spec is a file under judgement.
type Spec struct {
	Path string
	Doc  *markdown.Document

	titles []title // one for each of Doc.Sections
	*specContext
	// fragments and companions are the files that are judged with it.
	fragments, companions func() ([]*Spec, error)
}

// A specContext is what a spec is judged against.
type specContext struct {
	dialect  *dialect
	repo     *repository
	headings map[sectionRule][]heading
	external change.Patterns
}

// finding returns a fault on a line of the spec.
func (s *Spec) finding(line int, message, hint string) report.Finding {
	return report.Finding{Path: s.Path, Line: line, Message: message, Hint: hint, Source: s.Doc.Line(line)}
}

var finishedStatuses = setOf("done complete completed implemented superseded")

// finished reports whether the spec is a record of past work, whose paths may
// well have moved on.
func (s *Spec) finished() bool {
	status, _ := s.Doc.Field("status")
	return finishedStatuses[firstWord(text.Words(status.Value))]
}

func (in *specContext) load(draft Draft) (*Spec, error) {
	data, err := in.read(draft)
	if err != nil {
		return nil, err
	}
	if text.IsBinary(data) {
		return nil, fmt.Errorf("%s is %w", draft.Path, errNotText)
	}
	doc := markdown.Parse(text.Decode(data))
	return &Spec{
		Path: draft.Path, Doc: doc, titles: readTitles(doc), specContext: in,
		fragments:  sync.OnceValues(func() ([]*Spec, error) { return in.beside(draft.Path, in.dialect.fragments) }),
		companions: sync.OnceValues(func() ([]*Spec, error) { return in.beside(draft.Path, in.dialect.companions) }),
	}, nil
}

func (in *specContext) read(draft Draft) ([]byte, error) {
	if len(draft.Data) > MaxSize {
		return nil, &change.TooLargeError{Path: draft.Path, Limit: MaxSize}
	}
	if draft.Data != nil {
		return draft.Data, nil
	}
	data, err := change.ReadFile(in.repo.head.tree, draft.Path, MaxSize)
	if _, tooLarge := errors.AsType[*change.TooLargeError](err); err != nil && !tooLarge && !errors.Is(err, change.ErrNotFile) {
		err = fmt.Errorf("cannot read %s: %w", draft.Path, err)
	}
	return data, err
}

// beside loads the files that globs match from a spec's folder.
func (in *specContext) beside(spec string, globs []string) ([]*Spec, error) {
	if globs == nil {
		return nil, nil
	}
	names, err := in.repo.head.tree.List()
	if err != nil {
		return nil, err
	}
	folder, _ := path.Split(spec)
	var specs []*Spec
	for _, name := range under(names, folder) {
		if name == spec || !matchesAny(globs, strings.ToLower(name[len(folder):])) {
			continue
		}
		switch s, err := in.load(Draft{Path: name}); {
		case err == nil:
			specs = append(specs, s)
		case !errors.Is(err, change.ErrNotFile):
			return nil, err
		}
	}
	return specs, nil
}
