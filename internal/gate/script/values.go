package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/gatepost-action/gatepost/internal/report"
)

// A record is a read-only object whose attributes are computed when asked for,
// since some cost a request.
type record struct {
	kind       string
	attributes attributes
}

type attributes map[string]func() (starlark.Value, error)

func newRecord(kind string, a attributes) *record { return &record{kind, a} }

func constant(v starlark.Value) func() (starlark.Value, error) {
	return func() (starlark.Value, error) { return v, nil }
}

func (r *record) String() string        { return "<" + r.kind + ">" }
func (r *record) Type() string          { return r.kind }
func (r *record) Freeze()               {}
func (r *record) Truth() starlark.Bool  { return true }
func (r *record) Hash() (uint32, error) { return 0, fmt.Errorf("unhashable type: %s", r.kind) }
func (r *record) AttrNames() []string   { return slices.Sorted(maps.Keys(r.attributes)) }

func (r *record) Attr(name string) (starlark.Value, error) {
	if get, ok := r.attributes[name]; ok {
		return get()
	}
	return nil, nil // Starlark reports it, and suggests a spelling
}

// A finding is the value of finding(message, path=, line=, hint=).
type finding struct {
	*record
	report.Finding
}

func newFinding(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	f := &finding{record: newRecord("finding", nil)}
	err := starlark.UnpackArgs(b.Name(), args, kwargs, "message", &f.Message, "path??", &f.Path, "line??", &f.Line, "hint??", &f.Hint)
	if err == nil && f.Line < 0 {
		err = fmt.Errorf("finding: line is %d; lines count from 1", f.Line)
	}
	return f, err
}

// findingsOf reads what check returned. Not even None passes for an empty list:
// it is what a forgotten return gives.
func findingsOf(value starlark.Value, defaultPath string) ([]report.Finding, error) {
	items, ok := value.(starlark.Sequence)
	if !ok {
		return nil, fmt.Errorf("`check` returned %s; it must return a list, which is empty for a pass", value.Type())
	}
	var findings []report.Finding
	for item := range starlark.Elements(items) {
		var f report.Finding
		switch item := item.(type) {
		case starlark.String:
			f.Message = string(item)
		case *finding:
			f = item.Finding
		default:
			return nil, fmt.Errorf("`check` returned a list that holds %s; it may hold only strings and findings", item.Type())
		}
		f.Path, f.Message = cmp.Or(f.Path, defaultPath), cmp.Or(f.Message, "the script gave no message")
		findings = append(findings, f)
	}
	return findings, nil
}
