package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Spec calls check(spec). Findings are on the spec unless they name another path.
func (p *Program) Spec(name, content string, head change.Tree) ([]report.Finding, error) {
	spec := &record{"spec", attributes{"path": constant(starlark.String(name)), "text": constant(starlark.String(content))}}
	return p.call(newRun(head, specSteps), spec, name)
}

// Change calls check(change). The function labels returns the labels that the script may see.
func (p *Program) Change(c *change.Change, labels func() ([]string, error)) ([]report.Finding, error) {
	r := newRun(c.After, changeSteps)
	files := make([]starlark.Value, len(c.Files))
	for i, f := range c.Files {
		files[i] = r.file(c, f)
	}
	text := func(kind change.TextKind) func() (starlark.Value, error) {
		if value, ok := c.Texts[kind]; ok {
			return constant(starlark.String(value))
		}
		return func() (starlark.Value, error) {
			return r.fetched(nil, change.UnavailableError("this run has no "+kind))
		}
	}
	argument := &record{"change", attributes{
		"files": constant(starlark.NewList(files)),
		"title": text(change.TitleText),
		"body":  text(change.BodyText),
		"labels": func() (starlark.Value, error) {
			names, err := labels()
			values := make([]starlark.Value, len(names))
			for i, name := range names {
				values[i] = starlark.String(name)
			}
			return r.fetched(starlark.NewList(values), err)
		},
	}}
	return p.call(r, argument, "")
}

func (r *run) file(c *change.Change, f change.File) *record {
	count := sync.OnceValues(func() (change.Count, error) { return c.Lines.Count(f) })
	return &record{"file", attributes{
		"path":     constant(starlark.String(f.Path)),
		"old_path": constant(starlark.String(f.OldPath)),
		"status": func() (starlark.Value, error) {
			if f.MaybeRenamed {
				return r.fetched(nil, change.ErrRenamesUnknown)
			}
			return starlark.String(f.Status), nil
		},
		"additions": func() (starlark.Value, error) {
			n, err := count()
			return r.fetched(starlark.MakeInt(n.Additions), err)
		},
		"deletions": func() (starlark.Value, error) {
			n, err := count()
			return r.fetched(starlark.MakeInt(n.Deletions), err)
		},
	}}
}

// A record is a read-only object whose attributes are computed when asked for,
// since some cost a request.
type record struct {
	kind       string
	attributes attributes
}

type attributes map[string]func() (starlark.Value, error)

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
	f := &finding{record: &record{kind: "finding"}}
	err := starlark.UnpackArgs(b.Name(), args, kwargs, "message", &f.Message, "path??", &f.Path, "line??", &f.Line, "hint??", &f.Hint)
	if err == nil && f.Line < 0 {
		err = fmt.Errorf("finding: line is %d; lines count from 1", f.Line)
	}
	return f, err
}

// findingsOf reads what check returned. None is refused, since it is what a forgotten return gives.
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
