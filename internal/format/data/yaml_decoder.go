package data

import (
	"encoding"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/spelling"
)

// maxNodes limits the number of values that aliases can expand a small document into.
const maxNodes = 500_000

type decoder struct{ nodes int }

func errorAt(n *yaml.Node, format string, args ...any) error {
	return &Error{n.Line, fmt.Sprintf(format, args...)}
}

// resolve follows an alias, and counts the node against the budget.
func (d *decoder) resolve(n *yaml.Node) (*yaml.Node, error) {
	if d.nodes++; d.nodes > maxNodes {
		return nil, errorAt(n, "the file expands to over %d values; use fewer aliases", maxNodes)
	}
	if n.Kind == yaml.AliasNode {
		return n.Alias, nil
	}
	return n, nil
}

// decode fills v from n. Messages call the value by name.
func (d *decoder) decode(n *yaml.Node, v reflect.Value, name string) error {
	n, err := d.resolve(n)
	if err != nil {
		return err
	}
	if strings.HasPrefix(n.Tag, "!") && !strings.HasPrefix(n.Tag, "!!") {
		return errorAt(n, "%s starts with !, which YAML reads as a tag; quote it", name)
	}
	if v.Kind() == reflect.Pointer {
		if isNull(n) {
			return errorAt(n, "%s has no value; give it one, or remove it", name)
		}
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	if _, ok := reflect.TypeAssert[encoding.TextUnmarshaler](v.Addr()); ok {
		return scalar(n, v, name)
	}
	switch v.Kind() {
	case reflect.Struct:
		return d.structure(n, v, name)
	case reflect.Map:
		return d.mapping(n, v, name)
	case reflect.Slice:
		return d.list(n, v, name)
	default:
		return scalar(n, v, name)
	}
}

func scalar(n *yaml.Node, v reflect.Value, name string) error {
	if isNull(n) {
		return errorAt(n, "%s has no value; give it one, or remove it (quote a value that starts with #)", name)
	}
	if n.Kind != yaml.ScalarNode {
		return errorAt(n, "%s must be a single value; quote it if it starts with [ or { or holds a colon", name)
	}
	if text, ok := reflect.TypeAssert[encoding.TextUnmarshaler](v.Addr()); ok {
		if err := text.UnmarshalText([]byte(n.Value)); err != nil {
			return errorAt(n, "%v", err)
		}
		return nil
	}
	if enum, ok := reflect.TypeAssert[Enum](v); ok {
		choice, err := choose(n.Value, enum.Choices())
		if err != nil {
			return errorAt(n, "%s %v", name, err)
		}
		v.SetString(choice)
		return nil
	}
	switch v.Kind() {
	case reflect.Bool:
		if err := n.Decode(v.Addr().Interface()); err != nil {
			return errorAt(n, "%s must be true or false, not %q", name, n.Value)
		}
	case reflect.Int:
		i, err := strconv.Atoi(strings.ReplaceAll(n.Value, "_", ""))
		if err != nil || i < 0 {
			return errorAt(n, "%s must be a whole number, 0 or more, not %q", name, n.Value)
		}
		v.SetInt(int64(i))
	default:
		v.SetString(n.Value)
	}
	return nil
}

func (d *decoder) list(n *yaml.Node, v reflect.Value, name string) error {
	items := n.Content
	if n.Kind != yaml.SequenceNode && !isNull(n) {
		items = []*yaml.Node{n}
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if isNull(item) {
			return errorAt(item, "%s has an empty item; fill it in, or remove it", name)
		}
		if err := d.decode(item, v.Index(i), itemName(item, name)); err != nil {
			return err
		}
	}
	return nil
}

// itemName names a list item in messages: an item of "guardrails" whose id is x is `guardrail "x"`.
func itemName(item *yaml.Node, list string) string {
	for i := 0; item.Kind == yaml.MappingNode && i < len(item.Content); i += 2 {
		if item.Content[i].Value == "id" {
			return fmt.Sprintf("%s %q", strings.TrimSuffix(strings.Trim(list, `"`), "s"), item.Content[i+1].Value)
		}
	}
	return "an item of " + list
}

func (d *decoder) mapping(n *yaml.Node, v reflect.Value, name string) error {
	pairs, err := d.pairs(n, name)
	if err != nil {
		return err
	}
	v.Set(reflect.MakeMap(v.Type()))
	for _, p := range pairs {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if err := d.decode(p.key, key, "a key of "+name); err != nil {
			return err
		}
		if err := d.decode(p.value, value, strconv.Quote(p.key.Value)); err != nil {
			return err
		}
		v.SetMapIndex(key, value)
	}
	return nil
}

func (d *decoder) structure(n *yaml.Node, v reflect.Value, name string) error {
	keys, fields := Fields(v.Type())
	if n.Kind != yaml.MappingNode && !isNull(n) {
		return errorAt(n, `%s must hold "key: value" pairs, such as "%s: …"`, name, keys[0])
	}
	pairs, err := d.pairs(n, name)
	if err != nil {
		return err
	}
	for _, p := range pairs {
		field, ok := fields[p.key.Value]
		if !ok {
			return errorAt(p.key, "unknown key %q in %s; %s", p.key.Value, name, Suggest(p.key.Value, keys))
		}
		if err := d.decode(p.value, v.FieldByIndex(field.Index), strconv.Quote(p.key.Value)); err != nil {
			return err
		}
	}
	if l, ok := reflect.TypeAssert[Locator](v.Addr()); ok {
		l.SetLine(n.Line)
	}
	if validator, ok := reflect.TypeAssert[Validator](v.Addr()); ok {
		if err := validator.Validate(); err != nil {
			return errorAt(n, "%s: %v", name, err)
		}
	}
	return nil
}

type pair struct{ key, value *yaml.Node }

// pairs returns the entries of a mapping, then the entries merged in by "<<" that it does not override.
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

// merges returns the mappings that the value of a "<<" names, except those already merged.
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

// Fields returns the YAML keys of a struct type in order, those of embedded structs included, and the field of each.
func Fields(t reflect.Type) (keys []string, fields map[string]reflect.StructField) {
	fields = map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" && key != "-" {
			keys, fields[key] = append(keys, key), field
		}
	}
	return keys, fields
}

// Suggest returns advice for a word that is not valid: the nearest spelling, or else all the valid words.
func Suggest(word string, valid []string) string {
	if nearest, ok := spelling.Nearest(word, valid); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use " + report.Join(valid, "or")
}
