package integrity

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var agentAccessWidened = rule.Rule[*inquiry]{
	Info: rule.Info{
		ID: "agent_access_widened", Gate: Name, Default: report.Warning,
		Summary: "A change does not give coding agents more access.",
		Doc: "Warns when the project's settings for Claude Code, Cursor, Gemini CLI or Codex allow more, deny less, ask less often or " +
			"lose a hook. Settings are compared as sets, so their order does not matter.",
		Why: "An agent that is refused something can edit the file that refuses it. A person should see that.",
		Example: fileExample(".claude/settings.json", `{"permissions": {"allow": ["Bash(npm test:*)"]}}`,
			`{"permissions": {"allow": ["Bash(*)"]}}`, `{"permissions": {"allow": ["Bash(npm test:*)"], "deny": ["Read(.env)"]}}`),
	},
	Check: findWidenedAccess,
}

// A setting is a value in an agent's settings. In its keys, "*" stands for every key of a table or item of a list.
type setting struct {
	keys string
	// One of these is set: the setting is a list that grants or restricts, a table of hooks, or widens with these values.
	grants, restricts, hooks bool
	widensAs                 []string
}

var whenTrue = []string{"true"}

// agentSettings are by the tool's folder. All of its files count together, so that an entry may move between them.
var agentSettings = map[string]struct {
	files    []string
	settings []setting
}{
	".claude": {[]string{"settings.json", "settings.local.json"}, []setting{
		{keys: "permissions.allow", grants: true}, {keys: "permissions.additionalDirectories", grants: true},
		{keys: "permissions.deny", restricts: true}, {keys: "permissions.ask", restricts: true},
		{keys: "permissions.defaultMode", widensAs: []string{"acceptEdits", "bypassPermissions"}},
		{keys: "enableAllProjectMcpServers", widensAs: whenTrue}, {keys: "disableAllHooks", widensAs: whenTrue}, {keys: "hooks.*", hooks: true},
	}},
	".cursor": {[]string{"cli.json"}, []setting{{keys: "permissions.allow", grants: true}, {keys: "permissions.deny", restricts: true}}},
	".gemini": {[]string{"settings.json"}, []setting{
		{keys: "tools.allowed", grants: true}, {keys: "tools.exclude", restricts: true}, {keys: "mcpServers.*.trust", widensAs: whenTrue},
		{keys: "general.defaultApprovalMode", widensAs: []string{"auto_edit"}}, {keys: "hooks.*", hooks: true},
	}},
	".codex": {[]string{"config.toml"}, []setting{
		{keys: "approval_policy", widensAs: []string{"never"}}, {keys: "profiles.*.approval_policy", widensAs: []string{"never"}},
		{keys: "sandbox_mode", widensAs: []string{"danger-full-access"}},
		{keys: "profiles.*.sandbox_mode", widensAs: []string{"danger-full-access"}},
		{keys: "sandbox_workspace_write.network_access", widensAs: whenTrue},
	}},
}

func settingsOf(name string) []setting {
	if tool := agentSettings[strings.ToLower(path.Base(path.Dir(name)))]; slices.Contains(tool.files, strings.ToLower(path.Base(name))) {
		return tool.settings
	}
	return nil
}

// An entry is one value of a setting: an item of a list, a hook, or the setting's only value.
type entry struct {
	setting
	file        *file
	folder      string
	name, value string // the name has its keys in place of "*"
	line        int
}

func findWidenedAccess(q *inquiry) (findings []report.Finding, err error) {
	isSettings := func(f *file) bool {
		return (settingsOf(f.head.path) != nil || f.base.path != f.head.path && settingsOf(f.base.path) != nil) && !paths.IsTest(f.Path)
	}
	var before, after []entry
	for _, f := range q.readable(isSettings) {
		if base, head, ok := bothSides(q, f, f.entries); ok {
			before, after = append(before, base...), append(after, head...)
		}
	}
	var widened []entry
	for _, e := range after {
		if (e.grants || slices.Contains(e.widensAs, e.value)) && !slices.ContainsFunc(before, e.isWithin) {
			widened = append(widened, e)
		}
	}
	for _, e := range before {
		if e.restricts && !slices.ContainsFunc(after, e.isRestrictedBy) || e.hooks && e.lostAmong(before, after) {
			widened = append(widened, e)
		}
	}
	for _, entries := range runsOf(widened, func(a, b entry) bool { return a.file == b.file && a.name == b.name }) {
		findings = append(findings, describeWidening(entries))
	}
	return findings, nil
}

func describeWidening(entries []entry) report.Finding {
	const hint = "have a maintainer confirm that every agent on this project should get this, or take it out"
	e := entries[0]
	var values []string
	for _, e := range entries {
		values = append(values, shorten(e.value))
	}
	switch {
	case e.grants:
		return e.file.atHeadLine(e.line, fmt.Sprintf("%s gains %s", quote(e.name), report.Some(values)), hint)
	case e.widensAs != nil:
		return e.file.atHeadLine(e.line, fmt.Sprintf("%s is now %s", quote(e.name), quote(e.value)), hint)
	}
	return e.file.atBaseLine(e.line, fmt.Sprintf("%s loses %s", quote(e.name), report.Some(values)), hint)
}

func (f *file) entries(s *side) (entries []entry, err error) {
	if err := f.load(); err != nil || strings.TrimSpace(s.text) == "" {
		return nil, err
	}
	parse := data.ParseJSON
	if paths.Extension(s.path) == "toml" {
		parse = data.ParseTOML
	}
	root, fault := parse(s.text)
	if fault != nil && settingsOf(s.path) != nil {
		return nil, f.unparsable(s, fault)
	}
	for _, setting := range settingsOf(s.path) {
		visit(root, strings.Split(setting.keys, "."), nil, func(keys []string, n *data.Node) {
			values := n.Items()
			if setting.widensAs != nil {
				values = []*data.Node{n}
			} else if setting.hooks {
				values = nil
				visit(n, []string{"*", "hooks", "*"}, nil, func(_ []string, hook *data.Node) {
					values = append(values, cmp.Or(hook.At("command"), hook.At("prompt"), hook.At("url"), hook))
				})
			}
			for _, value := range values {
				entries = append(entries, entry{setting, f, path.Dir(s.path), strings.Join(keys, "."), value.Text, value.Line})
			}
		})
	}
	return entries, nil
}

// visit calls found with each value under keys.
func visit(n *data.Node, keys, above []string, found func(keys []string, n *data.Node)) {
	switch {
	case n == nil:
	case len(keys) == 0:
		found(above, n)
	case keys[0] == "*":
		for _, item := range n.Items() {
			visit(item, keys[1:], append(above, item.Key), found)
		}
	default:
		visit(n.At(keys[0]), keys[1:], append(above, keys[0]), found)
	}
}

func (e entry) isBeside(other entry) bool { return e.folder == other.folder && e.name == other.name }

// isWithin reports whether another value of the same setting is as wide as e.
func (e entry) isWithin(other entry) bool {
	return e.isBeside(other) && (covers(other.value, e.value) || slices.Index(e.widensAs, other.value) > slices.Index(e.widensAs, e.value))
}

// isRestrictedBy reports whether another entry restricts all that e does. What is denied need not be asked about.
func (e entry) isRestrictedBy(other entry) bool {
	denied := e.folder == other.folder && strings.HasSuffix(other.name, ".deny")
	return (e.isBeside(other) || denied) && covers(other.value, e.value)
}

// lostAmong reports whether the hook e is gone, and its event has fewer hooks. Otherwise it was only edited.
func (e entry) lostAmong(before, after []entry) bool {
	elsewhere := func(other entry) bool { return !e.isBeside(other) }
	before, after = slices.DeleteFunc(slices.Clone(before), elsewhere), slices.DeleteFunc(slices.Clone(after), elsewhere)
	return len(after) < len(before) && !slices.ContainsFunc(after, func(other entry) bool { return other.value == e.value })
}

// covers reports whether a permission such as Bash or Bash(npm:*) includes another, such as Bash(npm test).
func covers(wide, narrow string) bool {
	plain := strings.NewReplacer(":*)", " *)", "(*)", "")
	wide, narrow = plain.Replace(wide), plain.Replace(narrow)
	prefix, isPattern := strings.CutSuffix(wide, "*)")
	prefix = strings.TrimSuffix(prefix, "*")
	return wide == narrow || strings.HasPrefix(narrow, wide+"(") || strings.HasPrefix(narrow, wide+"__") ||
		isPattern && (strings.HasPrefix(narrow, prefix) || narrow == strings.TrimSpace(prefix)+")")
}
