package script

import (
	"sync"

	"go.starlark.net/starlark"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Change calls check(change). Labels returns the labels that count.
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
	argument := newRecord("change", attributes{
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
	})
	return p.call(r, argument.withFiles(), "")
}

func (r *run) file(c *change.Change, f change.File) *record {
	count := sync.OnceValues(func() (change.Count, error) { return c.Lines.Count(f) })
	return newRecord("file", attributes{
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
	})
}

// fetched hands a fact to the script, or remembers why there is none.
func (r *run) fetched(v starlark.Value, err error) (starlark.Value, error) {
	if err != nil {
		r.unfetched = err
		return nil, err
	}
	return v, nil
}
