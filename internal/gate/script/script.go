// Package script runs rules written in Starlark. A script sees only what it is
// handed and the files of the head: no clock, no network, no other module.
package script

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

const (
	maxSize = change.MiB
	// specSteps bounds the top level, and the check of one spec.
	specSteps = 10_000_000
	// changeSteps is larger, as a change is checked once and has many files.
	changeSteps = 100_000_000
)

// A Path names a script from the repository's root.
type Path string

// UnmarshalText reads a path from a policy.
func (p *Path) UnmarshalText(text []byte) error {
	name := path.Clean(string(text))
	if !fs.ValidPath(name) || name == "." {
		return fmt.Errorf("script %q is not a file inside the repository; give its path from the root", text)
	}
	*p = Path(name)
	return nil
}

// A Program is a loaded script. It is safe for concurrent use.
type Program struct {
	path  string
	check *starlark.Function
}

// Load reads a script from the policy's tree and runs its top level.
func Load(tree change.Tree, name Path) (*Program, error) {
	p := &Program{path: string(name)}
	compiled, err := compile(tree, name)
	if err != nil {
		return nil, err
	}
	r := newRun(nil, specSteps)
	globals, err := compiled.Init(r.thread, builtins())
	if err != nil {
		return nil, p.fault(err, r)
	}
	globals.Freeze()
	if p.check, _ = globals["check"].(*starlark.Function); p.check == nil {
		return nil, &rule.BrokenError{Path: p.path, Line: 1, Message: "it defines no function `check`"}
	}
	return p, nil
}

// Spec calls check(spec). Findings are on the spec unless they name another path.
func (p *Program) Spec(name, text string, head change.Tree) ([]report.Finding, error) {
	spec := newRecord("spec", attributes{"path": constant(starlark.String(name)), "text": constant(starlark.String(text))})
	return p.call(newRun(head, specSteps), spec.withFiles(), name)
}

func (p *Program) call(r *run, argument starlark.Value, defaultPath string) ([]report.Finding, error) {
	value, err := starlark.Call(r.thread, p.check, starlark.Tuple{argument}, nil)
	if r.unfetched != nil {
		return nil, r.unfetched
	}
	if err != nil {
		return nil, p.fault(err, r)
	}
	findings, err := findingsOf(value, defaultPath)
	if err != nil {
		return nil, &rule.BrokenError{Path: p.path, Line: int(p.check.Position().Line), Message: err.Error()}
	}
	return findings, nil
}

// fault places one of Starlark's errors in the script.
func (p *Program) fault(err error, r *run) *rule.BrokenError {
	f := &rule.BrokenError{Path: p.path, Message: err.Error()}
	if e, ok := errors.AsType[syntax.Error](err); ok {
		f.Line, f.Message = int(e.Pos.Line), e.Msg
	}
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		f.Line, f.Message = int(list[0].Pos.Line), list[0].Msg
	}
	if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range e.CallStack {
			if frame.Pos.Filename() == p.path {
				f.Line = int(frame.Pos.Line)
			}
		}
	}
	if r.thread.ExecutionSteps() >= r.budget {
		f.Message = fmt.Sprintf("it ran past its budget of %d million steps", r.budget/1_000_000)
	}
	return f
}

// A run is one execution of a script.
type run struct {
	thread *starlark.Thread
	budget uint64
	head   change.Tree // nil while the top level runs
	// unfetched is a fact that the script asked for and could not be given. That
	// is no fault of the script's.
	unfetched error
}

const runKey = "run"

func newRun(head change.Tree, budget uint64) *run {
	r := &run{head: head, budget: budget, thread: &starlark.Thread{Print: func(*starlark.Thread, string) {}}}
	r.thread.SetMaxExecutionSteps(budget)
	r.thread.SetLocal(runKey, r)
	return r
}
