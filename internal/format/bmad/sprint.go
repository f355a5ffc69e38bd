package bmad

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A SprintEntry is a story's line in sprint-status.yaml.
type SprintEntry struct {
	Name, Key string // as written, and as KeyOf gives it
	Status    Status
	Line      int // of the status
	// Value is the status in the text, without quotes. It is empty where the
	// status cannot be replaced in place, as with an alias or a block.
	Value markdown.Span
}

var yamlError = lazy.Regexp(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

// ParseSprint returns the stories of a sprint-status.yaml in order, any repeated
// ones included. Every error is a *data.Error.
func ParseSprint(content string) ([]SprintEntry, error) {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(content), &doc); err != nil {
		m := yamlError().FindStringSubmatch(err.Error())
		line, _ := strconv.Atoi(cmp.Or(m[1], "1"))
		return nil, &data.Error{Line: line, Message: "not valid YAML: " + m[2] + "; check the indentation and the quotes"}
	}
	if len(doc.Content) == 0 {
		return nil, nil
	}
	stories := doc.Content[0]
	stories = cmp.Or(valueOf(stories, "development_status"), stories)
	if stories.Kind != yaml.MappingNode && stories.Tag != "!!null" {
		return nil, &data.Error{Line: stories.Line, Message: `expected a status for each story, such as "1-2-login: done"`}
	}
	return sprintEntries(stories, content, text.IndexLines(content)), nil
}

// sprintEntries also looks into mappings that are not stories, such as epics.
func sprintEntries(mapping *yaml.Node, content string, lines text.LineStarts) []SprintEntry {
	var entries []SprintEntry
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		name, value := mapping.Content[i].Value, mapping.Content[i+1]
		key, ok := KeyOf(name)
		if !ok {
			if strings.HasPrefix(name, "epic") || name == "stories" {
				entries = append(entries, sprintEntries(value, content, lines)...)
			}
			continue
		}
		value = cmp.Or(valueOf(value, "status"), value)
		entries = append(entries, SprintEntry{
			Name: name, Key: key, Status: ParseStatus(cmp.Or(value.Alias, value).Value),
			Line: value.Line, Value: scalarSpan(value, content, lines),
		})
	}
	return entries
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return nil
}

// scalarSpan returns where a scalar's value is written, or an empty span if it is not written there literally.
func scalarSpan(n *yaml.Node, content string, lines text.LineStarts) markdown.Span {
	if n.Kind != yaml.ScalarNode || n.Value == "" || n.Line > len(lines) {
		return markdown.Span{}
	}
	start, column := lines[n.Line-1], n.Column
	if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		column++
	}
	for ; column > 1; column-- { // columns count characters
		_, width := utf8.DecodeRuneInString(content[start:])
		start += width
	}
	if lines.LineAt(start) != n.Line || !strings.HasPrefix(content[start:], n.Value) {
		return markdown.Span{}
	}
	return markdown.Span{Start: start, End: start + len(n.Value)}
}
