package spec

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func decodeGate(t *testing.T, settings string) (g Gate) {
	t.Helper()
	if err := data.DecodeYAML(settings, &g); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestLevelsNeverChangeACustomRule(t *testing.T) {
	// step_names is also the id of another gate's built-in rule.
	g := decodeGate(t, "custom: [{id: step_names, section: Rollback}, {id: soft, section: Risks, severity: warning}]")
	c := changetest.New(nil, files{"specs/a.md": ready + "\nTODO: decide\n"})
	for level, builtIn := range map[rule.Level]string{"off": "", "warning": "no_todo_markers? ", "error": "no_todo_markers "} {
		got := faults(g.Check(c, gate.Env{Levels: rule.Levels{string(Name): level, "step_names": level}}))
		if want := builtIn + "step_names soft?"; got != want {
			t.Errorf("%s: got %q, want %q", level, got, want)
		}
	}
}

func TestLoosens(t *testing.T) {
	const custom = "custom: {id: c, section: Rollback}"
	for _, tt := range []struct{ old, now, want string }{
		{custom, custom, ""},
		{"except: old/", "{dialect: plain, only_new: false}", ""},
		{"", "paths: docs/", "changes which files are specs (`spec.paths`)"},
		{"", "except: old/", "exempts more specs (`spec.except`)"},
		{"", "dialect: rfc", "changes `spec.dialect`"},
		{"only_new: false", "", "lets old faults in specs pass (`spec.only_new`)"},
		{"", "external_paths: lib/", "exempts more paths (`spec.external_paths`)"},
		{"", "headings: {tested_via_present: Proof}", "accepts more headings for `tested_via_present`"},
		{custom, "", "removes the spec rule `c`"},
		{custom, "custom: {id: c, section: Rollback, severity: warning}", "makes the spec rule `c` a warning"},
		{custom, "custom: {id: c, section: Risks}", "changes what the spec rule `c` asks"},
	} {
		if got := strings.Join(decodeGate(t, tt.now).Loosens(decodeGate(t, tt.old)), "; "); got != tt.want {
			t.Errorf("%q to %q: got %q, want %q", tt.old, tt.now, got, tt.want)
		}
	}
}
