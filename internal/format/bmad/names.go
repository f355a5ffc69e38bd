package bmad

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// keyPattern takes three digits at most, which leaves out years. Only the second
// number may carry a letter: further on, "3d" is a word of the title.
var keyPattern = lazy.Regexp(`^(?:story[-_. ]?)?(\d{1,3})[-._](\d{1,3}[a-z]|\d{1,3}(?:[-._]\d{1,2})*)(?:[-._ :]|$)`)

var dayFirstDate = lazy.Regexp(`^\d\d?[-._]\d\d?[-._](?:19|20)\d\d(?:\D|$)`)

// KeyOf returns the numbers, such as "19-4", that open a name. "3-5-0" is another key than "3-5".
func KeyOf(name string) (key string, ok bool) {
	name = strings.ToLower(path.Base(strings.TrimSpace(name)))
	m := keyPattern().FindStringSubmatch(name)
	if m == nil || dayFirstDate().MatchString(name) {
		return "", false
	}
	parts := strings.FieldsFunc(m[1]+"-"+m[2], func(r rune) bool { return strings.ContainsRune("-._", r) })
	for i, part := range parts {
		for len(part) > 1 && part[0] == '0' && part[1] <= '9' {
			part = part[1:]
		}
		parts[i] = part
	}
	return strings.Join(parts, "-"), true
}

// A Form says how surely a name is a story's.
type Form int

// The forms, from the least sure to the most.
const (
	NoStory  Form = iota // "epic-3", "deferred-work"
	Worded               // "mail-digest"
	Lettered             // "ux2-1-menu", "extra-4"
	Numbered             // "3-5-cart", "story-3.5"
)

// A Name is what a file's name, a key of sprint-status.yaml or a user's argument says of a story.
type Name struct {
	Key  string // "3-5", "ux2-1" or "mail-digest"
	Form Form
	// Slug is the whole name in lower case, without ".md" and without the prefix "spec-" of Build's files.
	Slug   string
	IsSpec bool // whether it had that prefix
}

var (
	letteredKey = lazy.Regexp(`^([a-z]+\d*)[-._](\d{1,3}[a-z]|\d{1,5}(?:[-.]\d{1,2})*)(?:[-._ :]|$)`)
	wordedKey   = lazy.Regexp(`^[\pL\pN][\pL\pN._-]*$`)
	// noteName matches the names of what is kept among stories without being one.
	noteName = lazy.Regexp(`^(?:(?:epics?|retro)(?:[-._\d]|$)|deferred-work$|readme$)|(?:^|[-._])retrospective(?:[-._\d]|$)`)
)

// ReadName reads the last part of a path.
func ReadName(name string) Name {
	var n Name
	n.Slug, n.IsSpec = strings.CutPrefix(strings.TrimSuffix(strings.ToLower(path.Base(strings.TrimSpace(name))), ".md"), "spec-")
	if key, ok := KeyOf(n.Slug); ok {
		n.Key, n.Form = key, Numbered
	} else if !n.IsSpec && noteName().MatchString(n.Slug) {
		n.Form = NoStory
	} else if m := letteredKey().FindStringSubmatch(n.Slug); m != nil {
		n.Key, n.Form = m[1]+"-"+strings.ReplaceAll(m[2], ".", "-"), Lettered
	} else if wordedKey().MatchString(n.Slug) {
		n.Key, n.Form = n.Slug, Worded
	}
	return n
}

// noteEndings end the name of a document that is filed under a story's key: "3-2-spike-decision.md".
var noteEndings = strings.Fields(`design decision prompt notes plan review audit report summary findings checklist context handoff
	wireframes implemented`)

// SuggestsNote reports whether the name ends as that of a note on a story would. A story's own name may end so too.
func (n Name) SuggestsNote() bool {
	all := text.Words(n.Slug)
	return len(all) > 0 && slices.Contains(noteEndings, all[len(all)-1])
}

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

// agentRoles holds BMAD's names for agents, and those of its successor, Pantheon.
var agentRoles = map[string]Role{
	"builder": Builder, "metis": Builder,
	"inspector": Inspector, "argus": Inspector,
	"reviewer": Reviewer, "review": Reviewer, "nemesis": Reviewer, "cerberus": Reviewer,
	"apollo": Reviewer, "hestia": Reviewer, "arete": Reviewer, "iris": Reviewer,
	"fixer": Fixer,
}

// RoleOf returns the role of an agent's name, in any case. Of several words the
// last known one counts: "security-reviewer" reviews and "Metis (fixer)" fixes.
func RoleOf(agent string) Role {
	for _, word := range slices.Backward(text.Words(agent)) {
		if role, ok := agentRoles[word]; ok {
			return role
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
// the agent's role. Without a known agent the stem is the whole name, without ".json".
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
