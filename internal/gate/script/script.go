// Package script runs rules written in Starlark. A script sees only what it is
// handed and the files of the head: no clock, no network, no other module.
package script

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync/atomic"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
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
func (p *Path) UnmarshalText(data []byte) error {
	name := path.Clean(string(data))
	if !fs.ValidPath(name) || name == "." {
		return fmt.Errorf("script %q is not a file inside the repository; give its path from the root", data)
	}
	*p = Path(name)
	return nil
}

// A Program is a loaded script. It is safe for concurrent use.
type Program struct {
	path  Path
	check *starlark.Function
}

// Load reads a script from the policy's tree and runs its top level.
func Load(tree change.Tree, name Path) (*Program, error) {
	file, compiled, err := compile(tree, name)
	if err != nil {
		return nil, err
	}
	if line := garbledLine(file); line > 0 {
		return nil, change.UnavailableError(fmt.Sprintf(
			"line %d of %s has U+FFFD in place of a character that could not be read; save the script as UTF-8", line, report.Code(string(name))))
	}
	r := newRun(nil, specSteps)
	stop := r.watchMemory()
	globals, err := compiled.Init(r.thread, builtins)
	stop()
	if err != nil {
		return nil, r.broken(name, err)
	}
	globals.Freeze()
	check, ok := globals["check"].(*starlark.Function)
	if !ok {
		return nil, errNoCheck(name)
	}
	return &Program{name, check}, nil
}

// Compile returns the [*rule.BrokenError] of a script that cannot be loaded, without running any of it.
func Compile(tree change.Tree, name Path) error {
	_, _, err := compile(tree, name)
	return err
}

func compile(tree change.Tree, name Path) (*syntax.File, *starlark.Program, error) {
	data, err := change.ReadFile(tree, string(name), maxSize)
	if isAbsent(err) {
		return nil, nil, &rule.BrokenError{Message: "there is no script at " + report.Code(string(name))}
	}
	if err != nil {
		return nil, nil, err
	}
	dialect := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
	file, compiled, err := starlark.SourceProgramOptions(dialect, string(name), text.Decode(data), builtins.Has)
	if err != nil {
		return nil, nil, newRun(nil, specSteps).broken(name, err)
	}
	if !slices.ContainsFunc(file.Stmts, func(s syntax.Stmt) bool {
		def, ok := s.(*syntax.DefStmt)
		return ok && def.Name.Name == "check"
	}) {
		return nil, nil, errNoCheck(name)
	}
	return file, compiled, nil
}

// garbledLine returns the line of a string that has lost a character, or 0.
func garbledLine(file *syntax.File) (line int32) {
	syntax.Walk(file, func(n syntax.Node) bool {
		if literal, ok := n.(*syntax.Literal); ok && line == 0 && text.IsGarbled(literal.Raw) {
			line = literal.TokenPos.Line
		}
		return true
	})
	return line
}

func errNoCheck(name Path) error {
	return &rule.BrokenError{Path: string(name), Line: 1, Message: "it defines no function `check`"}
}

// call runs check on the argument, which also gets exists and read as methods.
func (p *Program) call(r *run, argument *record, defaultPath string) ([]report.Finding, error) {
	argument.attributes["exists"], argument.attributes["read"] = constant(builtins["exists"]), constant(builtins["read"])
	stop := r.watchMemory()
	value, err := starlark.Call(r.thread, p.check, starlark.Tuple{argument}, nil)
	stop()
	if r.fetchErr != nil {
		return nil, r.fetchErr
	}
	if err != nil {
		return nil, r.broken(p.path, err)
	}
	findings, err := findingsOf(value, defaultPath)
	if err != nil {
		return nil, &rule.BrokenError{Path: string(p.path), Line: int(p.check.Position().Line), Message: err.Error()}
	}
	return findings, nil
}

// broken converts one of Starlark's errors to one that names a line of the script.
func (r *run) broken(name Path, err error) error {
	f := &rule.BrokenError{Path: string(name), Message: err.Error()}
	if e, ok := errors.AsType[syntax.Error](err); ok {
		f.Line, f.Message = int(e.Pos.Line), e.Msg
	}
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		f.Line, f.Message = int(list[0].Pos.Line), list[0].Msg
	}
	if e, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range e.CallStack {
			if frame.Pos.Filename() == f.Path {
				f.Line = int(frame.Pos.Line)
			}
		}
	}
	if r.thread.ExecutionSteps() >= r.budget {
		f.Message = fmt.Sprintf("it ran past its budget of %d million steps", r.budget/1_000_000)
	}
	if r.hoards.Load() {
		f.Message = fmt.Sprintf("it ran past its budget of %d MiB of memory", maxMemory/change.MiB)
	}
	return f
}

// A run is one execution of a script.
type run struct {
	thread *starlark.Thread
	budget uint64
	hoards atomic.Bool // it was cancelled for its use of memory
	head   change.Tree // nil while the top level runs
	// fetchErr is set if something that the script asked for could not be fetched. The script is not broken then.
	fetchErr error
}

const runKey = "run"

func newRun(head change.Tree, budget uint64) *run {
	r := &run{head: head, budget: budget, thread: &starlark.Thread{Print: func(*starlark.Thread, string) {}}}
	r.thread.SetMaxExecutionSteps(budget)
	r.thread.SetLocal(runKey, r)
	return r
}

// fetched returns v to the script, or records the error of fetching it.
func (r *run) fetched(v starlark.Value, err error) (starlark.Value, error) {
	if err != nil {
		r.fetchErr = err
		return nil, err
	}
	return v, nil
}
