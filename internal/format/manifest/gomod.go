package manifest

import (
	"errors"
	"path"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

func readGoMod(text string) (m Manifest, fault *data.Error) {
	file, err := modfile.Parse("go.mod", []byte(text), nil)
	if list, ok := errors.AsType[modfile.ErrorList](err); ok && len(list) > 0 {
		return m, &data.Error{Line: list[0].Pos.Line, Message: list[0].Err.Error()}
	} else if err != nil {
		return m, &data.Error{Line: 1, Message: err.Error()}
	}
	if file.Module != nil {
		m.Name = file.Module.Mod.Path
	}
	isLocal := map[module.Version]bool{}
	for _, r := range file.Replace {
		if isLocal[r.Old] = r.New.Version == ""; !isLocal[r.Old] && r.New.Path != r.Old.Path { // a fork is a dependency of its own
			m.add(golang, r.New.Path, r.Syntax.Start.Line)
		}
	}
	thirdParty := map[string]bool{}
	for _, r := range file.Require {
		thirdParty[r.Mod.Path] = !isLocal[r.Mod] && !isLocal[module.Version{Path: r.Mod.Path}]
		if thirdParty[r.Mod.Path] && !r.Indirect {
			m.add(golang, r.Mod.Path, r.Syntax.Start.Line)
		}
	}
	// The go command marks the module of a tool as indirect.
	for _, tool := range file.Tool {
		name := tool.Path
		for name != path.Dir(name) && name != m.Name && !thirdParty[name] {
			name = path.Dir(name)
		}
		if thirdParty[name] {
			m.add(golang, name, tool.Syntax.Start.Line)
		}
	}
	return m, nil
}
