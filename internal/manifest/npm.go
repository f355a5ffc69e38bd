package manifest

import (
	"slices"
	"strings"
)

var (
	npmSections   = []string{"dependencies", "devDependencies", "peerDependencies", "optionalDependencies"}
	npmLocalSpecs = []string{"workspace:", "file:", "link:", "portal:", "./", "../"}
)

func readPackageJSON(text string) ([]Dependency, *SyntaxError) {
	root, err := parseJSON(text)
	if err != nil {
		return nil, err
	}
	var deps []Dependency
	for _, section := range npmSections {
		for _, entry := range root.at(section).items() {
			if entry.key == "" {
				return nil, &SyntaxError{Line: entry.line, Cause: section + " must map names to versions"}
			}
			local := slices.ContainsFunc(npmLocalSpecs, func(p string) bool { return strings.HasPrefix(entry.text, p) })
			if !local || strings.HasSuffix(entry.text, ".tgz") {
				deps = append(deps, Dependency{npm, npmName(entry), entry.line})
			}
		}
	}
	return deps, nil
}

// npmName sees through an alias such as "npm:@scope/real@1". Yarn's "npm:^1" is
// only a version.
func npmName(entry *node) string {
	target, aliased := strings.CutPrefix(entry.text, "npm:")
	if at := strings.LastIndex(target, "@"); aliased && at > 0 {
		return target[:at]
	}
	if aliased && target != "" && !strings.ContainsAny(target[:1], "^~<>=*0123456789") {
		return target
	}
	return entry.key
}
