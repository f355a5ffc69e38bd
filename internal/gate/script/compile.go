package script

import (
	"errors"
	"io/fs"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// Compile returns the [*rule.BrokenError] of a script that could not be loaded, without
// running any of it.
func Compile(tree change.Tree, name Path) error {
	_, err := compile(tree, name)
	return err
}

func compile(tree change.Tree, name Path) (*starlark.Program, error) {
	p := &Program{path: string(name)}
	data, err := change.ReadFile(tree, p.path, maxSize)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, change.ErrNotFile) {
		return nil, &rule.BrokenError{Message: "there is no script at " + report.Code(p.path)}
	}
	if err != nil {
		return nil, err
	}
	dialect := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
	file, compiled, err := starlark.SourceProgramOptions(dialect, p.path, text.Decode(data), builtins().Has)
	if err != nil {
		return nil, p.fault(err, newRun(nil, specSteps))
	}
	if !slices.ContainsFunc(file.Stmts, func(s syntax.Stmt) bool {
		def, ok := s.(*syntax.DefStmt)
		return ok && def.Name.Name == "check"
	}) {
		return nil, &rule.BrokenError{Path: p.path, Line: 1, Message: "it defines no function `check`"}
	}
	return compiled, nil
}
