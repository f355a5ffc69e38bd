package manifest

var cargoSections = []string{"dependencies", "dev-dependencies", "dev_dependencies", "build-dependencies", "build_dependencies"}

func readCargo(text string) ([]Dependency, *SyntaxError) {
	root, err := parseTOML(text)
	if err != nil {
		return nil, err
	}
	var deps []Dependency
	for _, scope := range append([]*node{root, root.at("workspace")}, root.at("target").items()...) {
		for _, section := range cargoSections {
			for _, entry := range scope.at(section).items() {
				if entry.key == "" {
					return nil, &SyntaxError{Line: entry.line, Cause: section + " must map names to versions"}
				}
				// An inherited dependency is judged where the workspace declares it.
				if entry.at("path") != nil || entry.at("workspace") != nil {
					continue
				}
				name := entry.key
				if renamed := entry.at("package"); renamed != nil {
					name = renamed.text
				}
				deps = append(deps, Dependency{cargo, name, entry.line})
			}
		}
	}
	return deps, nil
}
