package policy_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

var newGuardrail = []guardrail.Guardrail{{ID: "new", Description: "New."}}

// layouts are policies as people write them. "@" marks where guardrails go.
var layouts = []string{
	"@",
	"# Only a remark.\n@",
	"---\n@",
	"version: 1\n\n# The end.\n@",
	"version: 1\n@...\n",
	"  version: 1\n@",
	"execute:\n    unevaluated: fail\n@\n# Waivers.\nwaivers: false\n",
	"execute:\n  guardrails:\n    - id: a # é\n      description: A.\n      # hint: B.\n@\n  # Strict.\n  unevaluated: fail\n",
	"execute:\n  guardrails:\n  - id: a\n    description: |\n      A.\n      # Text.\n    severity: off\n@waivers: false\n",
	"execute:\n  guardrails:\n    - # a well-known rule\n      id: a\n      description: A.\n@",
	"execute:\n  guardrails:\n    # - id: b\n    -\n      id: a\n      description: A.\n@",
	"execute:\n  guardrails:\n    - {id: a, description: A.}\n@---\n",
	"execute:\n  guardrails:\n    - id: a\n      description: \"A\u2028        B\u0085        C\"\n@waivers: false\nversion: 1\n",
	"plan:\n  guardrails:\n    - {id: new, description: A.}\n@",
	"execute:\n  guardrails: [@] # none yet\n",
	"execute:\n  guardrails: [@ # ours\n    {id: a, description: é}\n  ]\n",
	"execute: {@}\n",
	"{plan: {guardrails: [{id: é, description: '[é]'}]}, execute: {@unevaluated: fail}}\n",
	"{@}\n",
	"{\n\t\"execute\": {\n\t\t\"guardrails\": [@\n\t\t\t{\"id\": \"a\", \"description\": \"A.\"}\n\t\t]\n\t}\n}\n",
}

func TestInsertFindsThePlace(t *testing.T) {
	for _, layout := range layouts {
		before, after, _ := strings.Cut(layout, "@")
		got, err := policy.Insert([]byte(before+after), newGuardrail)
		if err != nil || !strings.HasPrefix(string(got), before) || !strings.HasSuffix(string(got), after) {
			t.Errorf("%q: got %q, %v", layout, got, err)
		}
	}
}

func TestInsertRefusesToChangeAValue(t *testing.T) {
	for _, content := range []string{"a: [", item("description: |") + "        A line break would join this text."} {
		if got, err := policy.Insert([]byte(content), newGuardrail); err == nil {
			t.Errorf("%q: got %q", content, got)
		}
	}
}

// savedPolicy draws one of the layouts as some editor saves it.
func savedPolicy(t *rapid.T) []byte {
	content := strings.Replace(rapid.SampledFrom(layouts).Draw(t, "layout"), "@", "", 1)
	if rapid.Bool().Draw(t, "no final newline") {
		content = strings.TrimSuffix(content, "\n")
	}
	content = strings.ReplaceAll(content, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line ending"))
	saved := rapid.SampledFrom([]encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}).Draw(t, "encoding")
	raw, _ := saved.NewEncoder().Bytes([]byte(content))
	return raw
}

// awkwardGuardrails draws guardrails whose text looks like YAML.
func awkwardGuardrails(t *rapid.T) []guardrail.Guardrail {
	pieces := []string{"a", " ", ": ", " #", "- ", "'", `"`, ",", "]", "}", "&a", "!", "|", "%", "@", "---", "null", "1", "é", "😀", "\x1b"}
	words := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6), func(p []string) string { return strings.Join(p, "") })
	var items []any
	for _, id := range []string{"new", "true", "1"}[:rapid.IntRange(1, 3).Draw(t, "count")] {
		forbid := map[string]string{"paths": "*.{a,b}", "adds": words.Draw(t, "adds")}
		items = append(items, map[string]any{"id": id, "description": words.Draw(t, "description"), "forbid": forbid})
	}
	encoded, _ := json.Marshal(map[string]any{"execute": map[string]any{"guardrails": items}})
	p, err := policy.Parse("more.json", encoded)
	if err != nil {
		t.Fatal(err)
	}
	return p.Execute.Guardrails
}

func TestInsertKeepsEveryByteAndAddsTheGuardrails(t *testing.T) {
	summary := func(guardrails []guardrail.Guardrail) (all []string) {
		for _, g := range guardrails {
			all = append(all, string(g.ID)+"|"+g.Description+"|"+g.Words())
		}
		return slices.Sorted(slices.Values(all))
	}
	proptest.Check(t, func(t *rapid.T) {
		raw, more := savedPolicy(t), awkwardGuardrails(t)
		got, err := policy.Insert(raw, more)
		if err != nil {
			t.Fatalf("%q: %v", raw, err)
		}
		same := 0
		for same < len(raw) && raw[same] == got[same] {
			same++
		}
		if !bytes.HasSuffix(got[same:], raw[same:]) {
			t.Fatalf("%q is not %q with one insertion", got, raw)
		}
		if ends := text.DecodeVerbatim(got); bytes.Contains(raw, []byte("\r")) && strings.Count(ends, "\n") != strings.Count(ends, "\r\n") {
			t.Fatalf("%q has mixed line endings", ends)
		}
		before, _ := policy.Parse("p.yml", raw)
		after, err := policy.Parse("p.yml", got)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := summary(after.Execute.Guardrails), summary(append(before.Execute.Guardrails, more...)); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
