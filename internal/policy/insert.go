package policy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// Insert returns a policy file with more guardrails under "execute". Every byte of the file stays.
func Insert(raw []byte, more []guardrail.Guardrail) ([]byte, error) {
	before, err := Parse(DefaultFile, raw)
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	content := text.Decode(raw)
	if err := yaml.Unmarshal([]byte(content), &document); err != nil {
		return nil, err
	}
	content = yamlBreaks.Replace(content)
	edit, err := insertion{content, text.IndexLines(content), more}.into(&document)
	if err != nil {
		return nil, err
	}
	edited, err := text.Apply(raw, []text.Edit{edit})
	if err != nil {
		return nil, err
	}
	if after, err := Parse(DefaultFile, edited); err != nil || !gainsOnly(before, after, more) {
		return nil, &Error{File: DefaultFile, Message: `guardrails cannot be added without changing what it says; ` +
			`write "execute" and its "guardrails" as plain YAML blocks, with no alias or null, and end the file with a line break`}
	}
	return edited, nil
}

// yamlBreaks turns the other characters that YAML counts as line breaks into "\n", and keeps every offset.
var yamlBreaks = strings.NewReplacer("\u0085", " \n", "\u2028", "  \n", "\u2029", "  \n")

// gainsOnly reports whether after has the guardrails of before, and more.
func gainsOnly(before, after *Policy, more []guardrail.Guardrail) bool {
	encode := func(lists ...[]guardrail.Guardrail) (string, error) {
		all := slices.Concat(lists...)
		slices.SortStableFunc(all, func(a, b guardrail.Guardrail) int { return cmp.Compare(a.ID, b.ID) })
		return Items(all, "")
	}
	want, wantErr := encode(before.Execute.Guardrails, more, before.Plan.Guardrails)
	got, gotErr := encode(after.Execute.Guardrails, after.Plan.Guardrails)
	return want == got && errors.Join(wantErr, gotErr) == nil
}

var itemStart = lazy.Regexp(`(?m)^( *)-\s`)

// An insertion finds the place for new items in the text of a policy.
type insertion struct {
	content string
	lines   text.LineStarts
	items   []guardrail.Guardrail
}

func (in insertion) into(document *yaml.Node) (text.Edit, error) {
	keys, end := []string{"execute", "guardrails"}, len(in.lines)+1
	node, indent := &yaml.Node{}, 0
	if len(document.Content) > 0 {
		node = document.Content[0]
	}
	// Go down as far as the keys exist. End is the line of whatever follows the node.
	for len(keys) > 0 && node.Kind == yaml.MappingNode {
		i := slices.IndexFunc(node.Content, func(n *yaml.Node) bool { return n.Value == keys[0] && slices.Index(node.Content, n)%2 == 0 })
		if i < 0 {
			indent = in.indentOf(node)
			break
		}
		if i+2 < len(node.Content) {
			end = node.Content[i+2].Line
		}
		node, indent, keys = node.Content[i+1], node.Content[i].Column+1, keys[1:]
	}
	switch {
	case node.Style&yaml.FlowStyle != 0:
		return in.inFlow(node, keys)
	case node.Kind == yaml.SequenceNode:
		if dash := itemStart().FindStringSubmatch(in.content[in.lines[node.Line-1]:]); dash != nil {
			indent = len(dash[1])
		}
	}
	return in.inBlock(keys, indent, end, slices.Contains(keys, "execute"))
}

func (in insertion) indentOf(mapping *yaml.Node) int {
	if len(mapping.Content) == 0 {
		return 0
	}
	return mapping.Content[0].Column - 1
}

func (in insertion) offset(n *yaml.Node) int {
	start := in.lines[min(n.Line, len(in.lines))-1]
	line, _, _ := strings.Cut(in.content[start:], "\n")
	return start + len(string([]rune(line)[:min(n.Column-1, len([]rune(line)))]))
}

// inBlock adds the missing keys and the items before the line end, and before the remarks that lead up to that line unless it
// is to go last.
func (in insertion) inBlock(keys []string, indent, end int, last bool) (text.Edit, error) {
	var out strings.Builder
	at := len(in.content)
	if end <= len(in.lines) {
		at = in.lines[end-1]
	}
	for at > 0 {
		start := strings.LastIndexByte(in.content[:at-1], '\n') + 1
		line := strings.TrimRight(in.content[start:at], " \n")
		bare := strings.TrimLeft(line, " ")
		isRemark := bare == "" || bare[0] == '#' && len(line)-len(bare) < max(indent, 1)
		endsDocument := line == "..." || line == "---" && !last
		if !endsDocument && (last || !isRemark) {
			break
		}
		at = start
	}
	if at > 0 && in.content[at-1] != '\n' {
		out.WriteString("\n")
	}
	for _, key := range keys {
		fmt.Fprintf(&out, "%*s%s:\n", indent, "", key)
		indent += 2
	}
	items, err := Items(in.items, strings.Repeat(" ", indent))
	return text.Edit{Start: at, End: at, New: out.String() + items}, err
}

// inFlow adds the missing keys and the items just inside the opening bracket of a list or a mapping.
func (in insertion) inFlow(node *yaml.Node, keys []string) (text.Edit, error) {
	at := in.offset(node)
	at += strings.IndexAny(in.content[at:], "[{") + 1
	line := in.content[in.lines[in.lines.LineAt(at)-1]:]
	margin := "\n" + strings.Repeat(" ", len(line)-len(strings.TrimLeft(line, " "))+2)
	var out strings.Builder
	for _, g := range in.items {
		var item yaml.Node
		if err := item.Encode(g); err != nil {
			return text.Edit{}, err
		}
		item.Style = yaml.FlowStyle
		encoded, err := yaml.Marshal(&item)
		if err != nil {
			return text.Edit{}, err
		}
		out.WriteString(margin + strings.ReplaceAll(strings.TrimSpace(string(encoded)), "\n", margin) + ",")
	}
	added := out.String() + margin
	for i, key := range slices.Backward(keys) {
		if i == len(keys)-1 {
			added = key + ": [" + added + "],"
		} else {
			added = key + ": {" + added + "},"
		}
	}
	return text.Edit{Start: at, End: at, New: added}, nil
}

// Items returns guardrails as the lines of a YAML list.
func Items(items []guardrail.Guardrail, margin string) (string, error) {
	var list, out strings.Builder
	encoder := yaml.NewEncoder(&list)
	encoder.SetIndent(2)
	err := cmp.Or(encoder.Encode(items), encoder.Close())
	for line := range strings.Lines(list.String()) {
		out.WriteString(margin + line)
	}
	return out.String(), err
}
