package spec

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/report"
)

func TestTheFormatsOfTools(t *testing.T) {
	const (
		proposal = "openspec/changes/a/proposal.md"
		settings = "openspec/changes/a/.openspec.yaml"
		delta    = "openspec/changes/a/specs/b/spec.md"
		living   = "openspec/specs/b/spec.md"
		story    = "docs/stories/1-2-cart.md"
		build    = "docs/stories/spec-cart.md"

		why       = "## Why\n\nCarts get lost.\n"
		added     = "## ADDED Requirements\n\n### Requirement: Saving\nA cart SHALL be saved.\n\n"
		scenario  = added + "#### Scenario: Reload\n- **WHEN** it reloads\n- **THEN** it is kept\n"
		removed   = "## REMOVED Requirements\n\n### Requirement: Fax\n**Reason**: Unused.\n\n"
		stub      = "## Purpose\nTBD - created by archiving change a.\n\n"
		described = "TBD — how carts are saved, loaded, merged and thrown away.\n"

		criteria, placeholder, stale = "acceptance_criteria_present", "no_placeholder_tokens", "ref_paths_exist"
	)
	replace := func(old, with string) string { return strings.Replace(scenario, old, with, 1) }
	for name, tc := range map[string]struct {
		base, edits files
		want        string
	}{
		"skip_specs":            {nil, files{proposal: why, settings: "\ufeffskip_specs: True # a refactoring\r\n"}, ""},
		"skip_specs is off":     {nil, files{proposal: why, settings: "skip_specs: false\n# skip_specs: true"}, criteria},
		"skip_specs leaves":     {files{proposal: why, settings: "skip_specs: true"}, files{settings: ""}, criteria},
		"only a removal":        {nil, files{proposal: why, delta: removed + "## RENAMED Requirements\n- FROM: a\n- TO: b\n"}, ""},
		"a removal, and more":   {nil, files{proposal: why, delta: removed + added}, criteria},
		"more in another delta": {nil, files{proposal: why, delta: removed, "openspec/changes/a/specs/c/spec.md": added}, criteria},

		"a comment as a name":     {nil, files{proposal: why, delta: replace("Reload", "<!-- a name -->")}, placeholder},
		"a comment as a step":     {nil, files{proposal: why, delta: replace("it reloads", "<!-- when? -->")}, placeholder},
		"a comment as the reason": {nil, files{proposal: "## Why\n\n<!-- Say why. -->\n", delta: scenario}, placeholder},
		"a comment beside a step": {nil, files{proposal: why, delta: replace("it reloads", "<!-- a --> it reloads <!-- b -->")}, ""},
		"a comment before a list": {nil, files{proposal: why, delta: replace("it reloads", "<!-- either -->\n  - it reloads")}, ""},
		"a scaffold in code":      {nil, files{proposal: why, delta: scenario + "```\n- **WHEN** <!-- when? -->\n```\n"}, ""},
		"a scenario is empty":     {nil, files{proposal: why, delta: added + "#### Scenario: Reload\n"}, "sections_filled?"},
		"the archive's stub":      {nil, files{living: stub + scenario}, ""},
		"an agent's stub":         {nil, files{living: "## Purpose\n" + described + scenario}, placeholder + "?"},
		"created by others":       {nil, files{"specs/a.md": ready + "Limit: TBD - created by archiving."}, placeholder},
		"an addition in a list":   {nil, files{proposal: why, delta: removed + "## ADDED Requirements\n- It SHALL save.\n"}, criteria},
		"a purpose left open":     {nil, files{living: "## Purpose\nTBD - ask the team.\n" + scenario}, placeholder},
		"such words elsewhere":    {nil, files{living: scenario + "\n" + described}, placeholder},
		"a TBD after the stub":    {nil, files{living: stub + scenario + "- **AND** TBD\n"}, placeholder},

		"one-shot":               {nil, files{build: "---\nroute: 'one-shot'\n---\n" + why}, ""},
		"one-shot in prose":      {nil, files{build: "route: one-shot\n\n" + why}, criteria},
		"a record to fill":       {nil, files{story: ready + "## Dev Agent Record\n### File List\nTBD\n"}, ""},
		"a record left blank":    {nil, files{story: "Status: done\n\n" + ready + "## Dev Agent Record\nTBD\n"}, placeholder},
		"a question in a record": {nil, files{story: ready + "## Dev Agent Record\nThe limit is TBD.\n"}, placeholder},
		"a blank after it":       {nil, files{story: ready + "## Dev Agent Record\n## Dev Notes\nTBD\n"}, placeholder},
		"a story's design":       {nil, files{"docs/stories/1-2-cart-design.md": why}, ""},
		"a story about design":   {nil, files{"docs/stories/1-2-cart-design.md": why + "## Tasks\n- [ ] Draw it\n"}, criteria},
		"a story's review":       {nil, files{story: "# Code review of story 1.2\n\nTODO: fix"}, ""},
		"a lettered story":       {nil, files{"docs/stories/ui-2-cart.md": "# Story UI-2\n\n## Tasks\n- [ ] Draw it\n"}, criteria},
		"a lettered note":        {nil, files{"docs/stories/phase-2-audit.md": why}, ""},
		"a blank of Build":       {nil, files{build: ready + "\nEXPECTED_RESULT\n"}, placeholder},
		"that word elsewhere":    {nil, files{"specs/a.md": ready + "\nSet EXPECTED_RESULT.\n"}, ""},

		"a TypeScript import":      {nil, files{"specs/a.md": ready + "It needs `../cart/tax.js`.", "src/cart/tax.ts": "x"}, ""},
		"now in TypeScript":        {nil, files{"specs/a.md": ready + "It needs `src/tax.js`.", "src/tax.ts": "x"}, stale},
		"stale in a class":         {files{"src/a.go": "x"}, files{"specs/a.md": ready + "`src/a.go` in the db repo.", "src/a.go": ""}, stale},
		"a path that moved away":   {files{"src/a.go": "x"}, files{"specs/a.md": ready + "`src/a.go` in the a/b repo.", "src/a.go": ""}, ""},
		"a move":                   {files{"a/x.go": "x"}, files{"specs/a.md": ready + "`a/x.go` →\n`b/x.go`", "a/x.go": "", "b/x.go": "x"}, ""},
		"a call":                   {files{"a/x.go": "x"}, files{"specs/a.md": ready + "`a/x.go` → `y.go`", "a/x.go": "", "y.go": "y"}, stale},
		"with a design":            {nil, files{"specs/a/requirements.md": why, "specs/a/Design.md": ready}, ""},
		"with another folder's":    {nil, files{"specs/a/requirements.md": unscoped, "specs/b/design.md": ready}, "out_of_scope_present"},
		"a marker in requirements": {nil, files{"specs/a/requirements.md": "TODO", "specs/a/design.md": ready}, "no_todo_markers"},
		"after an open fence":      {nil, files{"specs/a.md": ready + "```sh\nmake\n\nTODO: more\n"}, "no_todo_markers"},
	} {
		if got := faults(judgeChange(t, "", tc.base, tc.edits)); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
	if got := faults(judgeChange(t, "dialect: openspec", nil, files{living: stub + ready})); got != placeholder+"?" {
		t.Errorf("the archive's stub under a policy: got %q", got)
	}
}

func TestLanguages(t *testing.T) {
	expect(t, acceptanceCriteriaPresent, report.Passed, "## 2. Criterios de Aceptacion", "## CRITÉRIOS DE ACEITE (MVP)",
		"## Crite\u0300res d’acceptation", "**Abnahmekriterien:** x", "## Критерии приемки для API", "## 수용 기준", "## Tiêu chí nghiệm thu",
		"#### Szenario: Leer", "#### 场景：空表")
	expect(t, outOfScopePresent, report.Passed, "## Objetivos y no objetivos", "Fora de escopo: cupons.", "## Не входит в задачу", "## 비목표")
	expect(t, outOfScopePresent, report.Failed, "## Alcance", "## Ziele", "#### Escenario: fuera de alcance", "## Exclusiones fiscales")
	expect(t, testedViaPresent, report.Passed, "## Pruebas", "## Tests unitaires", "## Тестирование", "## 테스트", "## Kiểm thử đơn vị")
	expect(t, testedViaPresent, report.Failed, "## Pruebas de identidad", "## Verificación de correo", "## 테스트 모드")
}

func TestCitedTodos(t *testing.T) {
	expect(t, noTodoMarkers, report.Passed, "It is noted as TODO(tax) in cart.go:9.", "We close that TODO on line 9.", "Per TODO in `a.go`.",
		"Close the long-standing TODO about tax.", "The cart's TODO goes.", "MÉTODO de pago", "Borra TODO el historial.")
	expect(t, noTodoMarkers, report.Failed, "TODO in cart.go: add tax.", "Rounding is TODO in `cart.go`.", "Tax: TODO in a later draft.",
		"Tax - TODO in cart.go", "Retries TODO on Node.js side", "Set the limit TODO", "It's TODO", "Sign-in TODO")
}

func TestPathsOfOtherProjects(t *testing.T) {
	expect(t, refPathsExist, report.Passed, "See `src/a.go` in the billing repo.", "The acme/tax repository's `src/a.go` rounds.",
		"[Tax](https://example.com/tax) rounds (`src/a.go` there).", "[`src/a.go`](https://example.com/a.go)", "It follows Vite's `src/a.js`.",
		"Add an import of the hook from `../hooks/a.js`.", "- Given `src/a.go`, when it is saved, then it builds.", "### Writer (`src/a.go`)",
		"It is `src/step-N.go`.", "`src/a.go` (replaced by the router)", "Use `src/a.go` or equivalent.")
	expect(t, refPathsExist, report.Failed, "See `src/a.go` in this repository.", "See `src/a.go` in the repo.", "We keep `src/a.go` there.",
		"See `src/a.go` in the user repository layer.", "The user repository, `src/a.go`, is slow.", "[`src/a.go`](../src/a.go)",
		"Given `src/a.go`, this is easy.", "### Writer\nIt is in `src/a.go`.")
}

func TestASentenceInBoldIsNoSection(t *testing.T) {
	expect(t, acceptanceCriteriaPresent, report.Failed, "**A job is a task, a worker, a box, a budget, a due date and acceptance criteria.**")
}
