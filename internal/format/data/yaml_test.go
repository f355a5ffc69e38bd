package data

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type speed string

func (speed) Choices() []string { return []string{"slow", "fast"} }

// shout is read from text, in capitals.
type shout string

func (s *shout) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return errors.New("say something")
	}
	*s = shout(strings.ToUpper(string(text)))
	return nil
}

type Limits struct {
	Retries int `yaml:"retries,omitempty"`
}

type job struct {
	ID string `yaml:"id"`
	Limits
	Line int `yaml:"-"`
}

func (j *job) SetLine(line int) { j.Line = line }

func (j *job) Validate() error {
	if j.ID == "" {
		return errors.New("it needs an id")
	}
	return nil
}

type config struct {
	Name  string         `yaml:"name"`
	Quiet *bool          `yaml:"quiet"`
	Speed speed          `yaml:"speed"`
	Motto shout          `yaml:"motto"`
	Tags  []string       `yaml:"tags"`
	Ports map[string]int `yaml:"ports"`
	Jobs  []job          `yaml:"jobs"`
}

func TestDecodeYAML(t *testing.T) {
	for _, tt := range []struct {
		name, text string
		want       config
	}{
		{"only a comment", "# nothing\n", config{}},
		{"empty documents around one", "---\n---\nname: a\n---\n", config{Name: "a"}},
		{"a number as a string", "name: 1.50", config{Name: "1.50"}},
		{"a pointer", "quiet: false", config{Quiet: new(false)}},
		{"an enum in any case", "speed: FAST", config{Speed: "fast"}},
		{"a text unmarshaler", "motto: go", config{Motto: "GO"}},
		{"one value for a list", "tags: a", config{Tags: []string{"a"}}},
		{"no value for a list", "tags:", config{Tags: []string{}}},
		{"a map", "ports: {web: 8_080, off: 0}", config{Ports: map[string]int{"web": 8080, "off": 0}}},
		{"an alias", "name: &n a\ntags: [*n, b]", config{Name: "a", Tags: []string{"a", "b"}}},
		{"embedded keys and lines", "jobs:\n- id: a\n\n- {id: b, retries: 2}", config{Jobs: []job{{"a", Limits{}, 2}, {"b", Limits{2}, 4}}}},
		{"own keys win over merged ones", "jobs:\n- &a {id: a, retries: 2}\n- {<<: *a, id: b}",
			config{Jobs: []job{{"a", Limits{2}, 2}, {"b", Limits{2}, 3}}}},
		{"the first merged key wins", "ports: {<<: [{a: 1}, {a: 2, b: 3}]}", config{Ports: map[string]int{"a": 1, "b": 3}}},
		{"a mapping merged into itself", "ports: &p {a: 1, <<: *p}", config{Ports: map[string]int{"a": 1}}},
	} {
		var got config
		err := DecodeYAML(tt.text, &got)
		if diff := cmp.Diff(tt.want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", tt.name, err, diff)
		}
	}
}

func TestDecodeYAMLErrors(t *testing.T) {
	for _, tt := range []struct{ text, want string }{
		{"name: a\nsped: fast", `line 2: unknown key "sped" in the file; did you mean "speed"?`},
		{"jobs:\n- id: a\n  colour: red", `line 3: unknown key "colour" in job "a"; use id or retries`},
		{"jobs:\n- retries: 1", `line 2: an item of "jobs": it needs an id`},
		{"name: a\n\nname: b", `line 3: key "name" is already set on line 1`},
		{"- a", `line 1: the file must hold "key: value" pairs, such as "name: …"`},
		{"ports: [1]", `line 1: "ports" must hold "key: value" pairs`},
		{"ports: {<<: 1}", `line 1: "<<" merges only`},
		{"ports: {web: -1}", `line 1: "web" must be a whole number, 0 or more, not "-1"`},
		{"quiet: maybe", `line 1: "quiet" must be true or false, not "maybe"`},
		{"quiet:", `line 1: "quiet" has no value`},
		{"name: #1", `line 1: "name" has no value`},
		{"name: [a]", `line 1: "name" must be a single value`},
		{"name: !a b", `line 1: "name" starts with !`},
		{"speed: warp", `line 1: "speed" cannot be "warp"; use slow or fast`},
		{`motto: ""`, `line 1: say something`},
		{"tags:\n- a\n-\n", `line 3: "tags" has an empty item`},
		{"name: a\n---\nname: b", `line 2: a second document starts here`},
		{"jobs:\n  - id: a\n    retries: 1\n   id: b\nname: c\n", `line 4: not valid YAML: `},
		{strings.Repeat("\n", maxSearched) + "a: b: c", fmt.Sprintf("line %d: not valid YAML: ", maxSearched+1)},
	} {
		err := DecodeYAML(tt.text, new(config))
		if _, ok := errors.AsType[*Error](err); !ok || !strings.HasPrefix(err.Error(), tt.want) {
			t.Errorf("%.50q: got %v, want %s", tt.text, err, tt.want)
		}
	}
}

func TestAliasesCannotExpandWithoutLimit(t *testing.T) {
	text := "- &a [" + strings.Repeat("x,", 1000) + "]\n" + strings.Repeat("- *a\n", maxNodes/1000)
	if err := DecodeYAML(text, new([][]string)); err == nil || !strings.Contains(err.Error(), "use fewer aliases") {
		t.Errorf("got %v, want advice to use fewer aliases", err)
	}
}

func TestChoose(t *testing.T) {
	if got, err := Choose[speed]("Slow"); got != "slow" || err != nil {
		t.Errorf("got %q, %v; want slow", got, err)
	}
	if _, err := Choose[speed]("warp"); err == nil || err.Error() != `cannot be "warp"; use slow or fast` {
		t.Errorf("got %v, want the choices", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("a: &x {b: [1]}\nc: {<<: *x}\n")
	f.Fuzz(func(t *testing.T, text string) {
		var into map[string]struct {
			B []int `yaml:"b"`
		}
		err := DecodeYAML(text, &into)
		if placed, ok := errors.AsType[*Error](err); err != nil && (!ok || placed.Line < 1) {
			t.Errorf("no line in %v", err)
		}
	})
}
