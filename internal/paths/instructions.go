package paths

import (
	"path"
	"slices"
	"strings"
)

// Instructions are where a team writes its rules for agents and contributors. The one that ends in a slash is a folder of such files.
var Instructions = []string{"AGENTS.md", "CLAUDE.md", ".github/copilot-instructions.md", ".cursor/rules/", "CONTRIBUTING.md"}

// InstructionsAmong returns the [Instructions] that a repository has, in that order and in any letter case.
func InstructionsAmong(names []string) (found []string) {
	for _, place := range Instructions {
		for _, name := range names {
			inFolder := strings.HasSuffix(place, "/") && strings.HasPrefix(name, place) && MayHoldRules(name)
			if inFolder || strings.EqualFold(name, place) {
				found = append(found, name)
			}
		}
	}
	return found
}

// MayHoldRules reports whether a file is Markdown, or Cursor's form of it.
func MayHoldRules(name string) bool { return IsMarkdown(name) || Extension(name) == "mdc" }

// IsNestedInstructions reports whether a file instructs agents about its own folder, which is not the root.
func IsNestedInstructions(name string) bool {
	return slices.Contains(agentFiles, strings.ToLower(path.Base(name))) && !strings.HasPrefix(path.Dir(name), ".") && !path.IsAbs(name)
}
