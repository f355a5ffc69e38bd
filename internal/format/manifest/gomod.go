package manifest

import (
	"errors"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

func readGoMod(text string) ([]Dependency, *data.Error) {
	file, err := modfile.Parse("go.mod", []byte(text), nil)
	if list, ok := errors.AsType[modfile.ErrorList](err); ok && len(list) > 0 {
		return nil, &data.Error{Line: list[0].Pos.Line, Message: list[0].Err.Error()}
	} else if err != nil {
		return nil, &data.Error{Line: 1, Message: err.Error()}
	}
	var deps []Dependency
	for _, r := range file.Require {
		local := slices.ContainsFunc(file.Replace, func(by *modfile.Replace) bool {
			return by.Old.Path == r.Mod.Path && by.New.Version == "" && (by.Old.Version == "" || by.Old.Version == r.Mod.Version)
		})
		if !r.Indirect && !local {
			deps = append(deps, Dependency{golang, r.Mod.Path, r.Syntax.Start.Line})
		}
	}
	// A fork that replaces a module is a dependency of its own.
	for _, r := range file.Replace {
		if r.New.Version != "" && r.New.Path != r.Old.Path {
			deps = append(deps, Dependency{golang, r.New.Path, r.Syntax.Start.Line})
		}
	}
	return deps, nil
}
