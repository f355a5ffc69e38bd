// Package stuck defines analysis paralysis, for the audit of a transcript and
// for the live hook alike.
package stuck

// MaxReads is the number of reads in a row at which an agent counts as stuck.
const MaxReads = 5

// A Kind is what a tool call does to the count of reads.
type Kind int

// A Read adds to the count, an Action ends it, and any Other tool does neither.
const (
	Other Kind = iota
	Read
	Action
)

// KindOf returns the kind of one of Claude Code's tools.
func KindOf(tool string) Kind {
	switch tool {
	case "Read", "Grep", "Glob":
		return Read
	case "Edit", "MultiEdit", "NotebookEdit", "Write", "Bash":
		return Action
	default:
		return Other
	}
}
