package data

import (
	"errors"

	"go.yaml.in/yaml/v3"
)

// ParseYAML reads a document whose keys are not known in advance. The root of an empty one is nil.
// An alias stands for a single value only, so that a small document cannot expand into a huge one.
func ParseYAML(content string) (*Node, *Error) {
	parsed, err := parse(content)
	if fault, hasLine := errors.AsType[*Error](err); hasLine {
		return nil, fault
	}
	if err != nil {
		return nil, syntaxError(err, content)
	}
	if parsed == nil {
		return nil, nil
	}
	root := &Node{Line: parsed.Line}
	root.setYAML(parsed)
	return root, nil
}

var yamlKinds = map[string]Kind{"!!int": Number, "!!float": Number, "!!bool": Bool, "!!null": Null}

func (n *Node) setYAML(value *yaml.Node) {
	switch value.Kind {
	case yaml.MappingNode:
		for i := 0; i+1 < len(value.Content); i += 2 {
			n.add(value.Content[i].Value, value.Content[i+1].Line).setYAML(value.Content[i+1])
		}
	case yaml.SequenceNode:
		n.Kind = List
		for _, item := range value.Content {
			n.add("", item.Line).setYAML(item)
		}
	case yaml.AliasNode:
		if n.Kind = Null; value.Alias.Kind == yaml.ScalarNode {
			n.setYAML(value.Alias)
		}
	default:
		n.Kind, n.Text = String, value.Value
		if kind, ok := yamlKinds[value.ShortTag()]; ok {
			n.Kind = kind
		}
	}
}
