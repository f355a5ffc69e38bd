package bmad

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/text"
)

// A Role is an agent's part in the pipeline.
type Role string

// The roles, in the pipeline's order. Other is any agent outside it.
const (
	Builder   Role = "builder"
	Inspector Role = "inspector"
	Reviewer  Role = "reviewer"
	Fixer     Role = "fixer"
	Other     Role = ""
)

// agentNames holds BMAD's names, and those of its successor, Pantheon.
var agentNames = []struct {
	role  Role
	names []string
}{
	{Builder, []string{"builder", "metis"}},
	{Inspector, []string{"inspector", "argus"}},
	{Reviewer, []string{"reviewer", "review", "nemesis", "cerberus", "apollo", "hestia", "arete", "iris"}},
	{Fixer, []string{"fixer"}},
}

// RoleOf returns the role of an agent's name, in any case. Of several words the
// last known one counts: "security-reviewer" reviews and "Metis (fixer)" fixes.
func RoleOf(agent string) Role {
	for _, word := range slices.Backward(text.Words(agent)) {
		for _, known := range agentNames {
			if slices.Contains(known.names, word) {
				return known.role
			}
		}
	}
	return Other
}

// UnmarshalText reads the name of an agent that has a role. Unlike [RoleOf] it takes
// one word only, so that "builder, fixer" is not read as half of what was meant.
func (r *Role) UnmarshalText(content []byte) error {
	role := RoleOf(string(content))
	if role == Other || len(text.Words(string(content))) > 1 {
		return fmt.Errorf("unknown agent %q; use builder, inspector, reviewer or fixer", content)
	}
	*r = role
	return nil
}

// SplitName splits an artifact's file name into what comes before the agent, and
// the agent's role. Without a known agent the stem is the whole name, less ".json".
func SplitName(file string) (stem string, role Role) {
	stem = path.Base(file)
	if ext := path.Ext(stem); strings.EqualFold(ext, ".json") {
		stem = strings.TrimSuffix(stem, ext)
	}
	if i := strings.LastIndexAny(stem, "-_."); i > 0 {
		if role = RoleOf(stem[i+1:]); role != Other {
			return stem[:i], role
		}
	}
	return stem, Other
}

// fold returns the one spelling of "MUST_FIX", "must fix" and "mustFix".
func fold(content string) string { return strings.Join(text.Words(content), "") }
