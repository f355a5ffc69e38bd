package agentrun

import (
	"slices"
	"strings"
)

// A ToolKind is what a tool call does to the count of reads.
type ToolKind int

// Reading adds to the count, acting starts it again, and OtherTool does neither.
const (
	OtherTool ToolKind = iota
	ReadTool
	ActionTool
)

var (
	readTools  = []string{"Read", "Grep", "Glob"}
	editTools  = []string{"Edit", "MultiEdit", "NotebookEdit", "Write"}
	shellTools = []string{"Bash", "PowerShell", "Shell"}
)

// KindOfTool returns the kind of a tool, by its name.
func KindOfTool(tool string) ToolKind {
	switch {
	case isOneOf(readTools, tool):
		return ReadTool
	case isOneOf(editTools, tool), isOneOf(shellTools, tool):
		return ActionTool
	default:
		return OtherTool
	}
}

// isOneOf reports whether a tool has one of the names. Editors and sandboxes replace the built-in tools with those of an
// MCP server, such as mcp__sandbox__bash, which match in any letter case.
func isOneOf(names []string, tool string) bool {
	if served, ok := strings.CutPrefix(tool, "mcp__"); ok {
		_, tool, _ = strings.Cut(served, "__")
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, tool) })
	}
	return slices.Contains(names, tool)
}
