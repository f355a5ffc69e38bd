package agentrun

// MaxReads is the number of reads in a row at which an agent counts as stuck.
const MaxReads = 5

// A ToolKind is what a tool call does to the count of reads.
type ToolKind int

// A Read adds to the count, an Action ends it, and any Other tool does neither.
const (
	OtherTool ToolKind = iota
	Reading
	Acting
)

// KindOfTool returns the kind of one of Claude Code's tools.
func KindOfTool(tool string) ToolKind {
	switch tool {
	case "Read", "Grep", "Glob":
		return Reading
	case "Edit", "MultiEdit", "NotebookEdit", "Write", "Bash":
		return Acting
	default:
		return OtherTool
	}
}
