package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

var cargoSections = []string{"dependencies", "dev-dependencies", "dev_dependencies", "build-dependencies", "build_dependencies"}

func readCargo(text string) (m Manifest, fault *data.Error) {
	root, fault := data.ParseTOML(text)
	if fault != nil {
		return m, fault
	}
	tables := append([]*data.Node{root.At("replace")}, root.At("patch").Items()...)
	for _, scope := range slices.Concat([]*data.Node{root, root.At("workspace")}, root.At("target").Items()) {
		for _, section := range cargoSections {
			tables = append(tables, scope.At(section))
		}
	}
	for _, table := range tables {
		entries, fault := namedEntries(table)
		if fault != nil {
			return m, fault
		}
		for _, entry := range entries {
			// An inherited dependency is judged where the workspace declares it.
			if entry.At("path") == nil && entry.At("workspace") == nil {
				name, _, _ := strings.Cut(entry.Key, ":") // under "replace", a version follows
				m.addFrom(cargo, cmp.Or(firstText(entry, "package"), name), firstText(entry, "git", "registry"), entry.Line)
			}
		}
	}
	return m, nil
}
