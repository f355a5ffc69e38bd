package policy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestSDLCFiles(t *testing.T) {
	const jsonFile, tomlFile = ".sdlc/config.json", ".sdlc-v2/config.toml"
	items := func(items ...string) string {
		return "{\"commit\": 1, \"execute\": {\"guardrails\": [\n" + strings.Join(items, ",\n") + "]}}"
	}
	const a = `{"id": "a", "description": "A.", "severity": null, "extra": 1}`
	for _, tc := range []struct {
		tree change.MemoryTree
		want string
	}{
		{change.MemoryTree{jsonFile: "\xef\xbb\xbf" + items(a)}, "a:2 error A."},
		{change.MemoryTree{jsonFile: `{"execute": "another tool's"}`}, ""},
		{change.MemoryTree{jsonFile: items(a), tomlFile: ""}, ""},
		{
			change.MemoryTree{tomlFile: "[execute.guardrails.zz]\ndescription = 'Z.'\n" +
				"[execute.guardrails.bb]\ndescription = 'B.'\nseverity = 'warning'"},
			"zz:1 error Z.|bb:3 warning B.",
		},
		{change.MemoryTree{tomlFile: "[[execute.guardrails]]\nid = 'bb'\ndescription = 'B.'"}, "bb:1 error B."},
		{
			change.MemoryTree{jsonFile: items(a), policy.DefaultFile: "execute: {guardrails: [{id: b, forbid: {}}, {id: a, severity: warning}]}"},
			"a:1 warning A.|b:1 error ",
		},
		{change.MemoryTree{jsonFile: "[" + items(a) + "]"}, "not a JSON object"},
		{change.MemoryTree{jsonFile: items(a, "")}, jsonFile + ":3: not valid JSON"},
		{change.MemoryTree{tomlFile: "\na = "}, tomlFile + ":2: not valid TOML"},
		{change.MemoryTree{jsonFile: items(a, `{"id": "a", "description": "B."}`)}, `:3: duplicate id "a"`},
		{change.MemoryTree{jsonFile: items(`{"id": "No_Way", "description": "A."}`)}, `:2: in execute.guardrails, "No_Way" is not an id`},
		{change.MemoryTree{jsonFile: items(`{"id": "a", "description": " "}`)}, `has no "description"`},
		{change.MemoryTree{jsonFile: items(`{"id": "a", "description": "` + strings.Repeat("é", 1025) + `"}`)}, "has 1025 characters"},
		{change.MemoryTree{jsonFile: items(`{"id": "a", "description": "A.", "severity": "high"}`)}, `"severity" cannot be "high"`},
		{change.MemoryTree{jsonFile: items(`"Be kind."`)}, "an item is malformed"},
		{change.MemoryTree{jsonFile: `{"plan": {"guardrails": "none"}}`}, "must be a list"},
	} {
		p, err := policy.Load(tc.tree, "")
		if err != nil {
			if tc.want == "" || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("%q:\n got %v\nwant %s", tc.tree, err, tc.want)
			}
			continue
		}
		var got []string
		for _, g := range p.Execute.Guardrails {
			got = append(got, fmt.Sprintf("%s:%d %s %s", g.ID, g.Line, g.Level(), g.Description))
		}
		if strings.Join(got, "|") != tc.want {
			t.Errorf("%q:\n got %q\nwant %s", tc.tree, got, tc.want)
		}
	}
}

func TestSDLCFaultsAreOnTheirItemsLine(t *testing.T) {
	const good = "[[execute.guardrails]]\nid = 'a'\ndescription = 'A.'\n"
	for text, want := range map[string]string{
		"# execute.guardrails.b\n\n[execute.guardrails.b]\nseverity = 'error'":                 ":3: ",
		good + "[execute.guardrails.notes]\nby = 'us'\n[[execute.guardrails]]\nid = 'b'":       ":6: ",
		good + "[[execute.guardrails.cases]]\n[[execute.guardrails]]\ndescription = 'B.'":      ":5: ",
		"[execute]\nguardrails = [\n{id = 'a', description = 'A.'},\n{description = 'B.'},\n]": ":4: ",
	} {
		_, err := policy.Load(changetest.Tree{".sdlc-v2/config.toml": text}, "")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v, want line %s", text, err, want)
		}
	}
}
