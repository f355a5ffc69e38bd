package data

import "go.yaml.in/yaml/v3"

type pair struct{ key, value *yaml.Node }

// pairs returns the entries of a mapping, with those merged in by "<<" that it
// does not override.
func (d *decoder) pairs(n *yaml.Node, name string) ([]pair, error) {
	if n.Kind != yaml.MappingNode && !isNull(n) {
		return nil, errorAt(n, `%s must hold "key: value" pairs`, name)
	}
	var pairs []pair
	lines := map[string]int{}
	merged := map[*yaml.Node]bool{n: true}
	for sources := []*yaml.Node{n}; len(sources) > 0; sources = sources[1:] {
		source := sources[0]
		for i := 0; i < len(source.Content); i += 2 {
			key, value := source.Content[i], source.Content[i+1]
			switch first, seen := lines[key.Value]; {
			case key.ShortTag() == "!!merge":
				more, err := d.merges(value, merged)
				if err != nil {
					return nil, err
				}
				sources = append(sources, more...)
			case !seen:
				pairs, lines[key.Value] = append(pairs, pair{key, value}), key.Line
			case source == n:
				return nil, errorAt(key, "key %q is already set on line %d; keep one", key.Value, first)
			}
		}
	}
	return pairs, nil
}

// merges returns the mappings that the value of a "<<" names, less those merged already.
func (d *decoder) merges(value *yaml.Node, merged map[*yaml.Node]bool) ([]*yaml.Node, error) {
	items := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		items = value.Content
	}
	var mappings []*yaml.Node
	for _, item := range items {
		m, err := d.resolve(item)
		if err != nil {
			return nil, err
		}
		if m.Kind != yaml.MappingNode {
			return nil, errorAt(item, `"<<" merges only "key: value" pairs`)
		}
		if !merged[m] {
			mappings, merged[m] = append(mappings, m), true
		}
	}
	return mappings, nil
}
