package manifest

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
)

var (
	npmSections   = []string{"dependencies", "devDependencies", "peerDependencies", "optionalDependencies"}
	npmLocalSpecs = []string{"workspace:", "file:", "link:", "portal:", "./", "../"}
)

func readPackageJSON(text string) ([]Dependency, *data.Error) {
	root, fault := data.ParseJSON(text)
	if fault != nil {
		return nil, fault
	}
	var deps []Dependency
	for _, section := range npmSections {
		for _, entry := range root.At(section).Items() {
			if entry.Key == "" {
				return nil, entry.Errorf("%s must map names to versions", section)
			}
			local := slices.ContainsFunc(npmLocalSpecs, func(p string) bool { return strings.HasPrefix(entry.Text, p) })
			if !local || strings.HasSuffix(entry.Text, ".tgz") {
				deps = append(deps, Dependency{npm, npmName(entry), entry.Line})
			}
		}
	}
	return deps, nil
}

// npmName returns the real package behind an alias such as "npm:@scope/real@1". Yarn's "npm:^1" is only a version.
func npmName(entry *data.Node) string {
	target, aliased := strings.CutPrefix(entry.Text, "npm:")
	if at := strings.LastIndex(target, "@"); aliased && at > 0 {
		return target[:at]
	}
	if aliased && target != "" && !strings.ContainsAny(target[:1], "^~<>=*0123456789") {
		return target
	}
	return entry.Key
}
