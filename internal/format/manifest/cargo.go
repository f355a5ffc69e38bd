package manifest

import "github.com/gatepost-action/gatepost/internal/format/data"

var cargoSections = []string{"dependencies", "dev-dependencies", "dev_dependencies", "build-dependencies", "build_dependencies"}

func readCargo(text string) ([]Dependency, *data.Error) {
	root, fault := data.ParseTOML(text)
	if fault != nil {
		return nil, fault
	}
	var deps []Dependency
	for _, scope := range append([]*data.Node{root, root.At("workspace")}, root.At("target").Items()...) {
		for _, section := range cargoSections {
			for _, entry := range scope.At(section).Items() {
				if entry.Key == "" {
					return nil, entry.Errorf("%s must map names to versions", section)
				}
				// An inherited dependency is judged where the workspace declares it.
				if entry.At("path") != nil || entry.At("workspace") != nil {
					continue
				}
				name := entry.Key
				if renamed := entry.At("package"); renamed != nil {
					name = renamed.Text
				}
				deps = append(deps, Dependency{cargo, name, entry.Line})
			}
		}
	}
	return deps, nil
}
