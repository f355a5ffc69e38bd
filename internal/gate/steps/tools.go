package steps

import (
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// readsAndWrites reports whether the front matter leaves the agent tools for both.
func (a *agent) readsAndWrites() bool {
	allowed, limited := toolList(a.doc.FrontMatter, "tools")
	denied, _ := toolList(a.doc.FrontMatter, "disallowedTools")
	has := func(tool string) bool {
		return (!limited || slices.Contains(allowed, tool) || slices.Contains(allowed, "*")) && !slices.Contains(denied, tool)
	}
	writers := []string{"write", "edit"}
	if limited {
		writers = append(writers, "multiedit", "notebookedit")
	}
	return slices.ContainsFunc([]string{"read", "grep", "glob"}, has) && slices.ContainsFunc(writers, has)
}

// toolList returns the tools under a key, in lower case. It decodes that entry
// alone, because a description with a colon often breaks the rest.
func toolList(matter, key string) (tools []string, given bool) {
	var entry strings.Builder
	for line := range strings.Lines(matter) {
		if entry.Len() > 0 && !strings.ContainsAny(line[:1], spaces+"-#]") {
			break
		}
		if entry.Len() > 0 || strings.HasPrefix(line, key+":") {
			entry.WriteString(line)
		}
	}
	var fields map[string]yaml.Node
	if yaml.Unmarshal([]byte(entry.String()), &fields) != nil {
		return nil, false
	}
	node := fields[key]
	if node.Kind != yaml.SequenceNode && node.Value == "" {
		return nil, false
	}
	for _, item := range append(node.Content, &node) {
		for _, tool := range strings.FieldsFunc(item.Value, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			name, _, _ := strings.Cut(tool, "(")
			tools = append(tools, strings.ToLower(name))
		}
	}
	return tools, true
}
