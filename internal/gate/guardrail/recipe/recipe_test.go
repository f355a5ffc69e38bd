package recipe_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/instructions"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail/recipe"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

var shop = map[string]string{
	"src/cart.ts": "x\n", "src/cart.test.ts": "x\n", "src/view.tsx": "x\n", "src/routes/pay.ts": "x\n", "src/gen/api.ts": "x\n",
	"py/tax.py": "x\n", "tests/test_tax.py": "x\n", "cmd/main.go": "x\n", "cmd/main_test.go": "x\n", "core/lib.rs": "x\n",
	"db/migrations/001.sql": "x\n", "docs/api.md": "x\n", "CHANGELOG.md": "x\n", ".changeset/config.json": "{}\n", "app.yaml": "x\n",
	"package.json": "{}\n", "pnpm-lock.yaml": "x\n",
}

func draft(markdown string) ([]guardrail.Guardrail, []recipe.Leftover) {
	return recipe.Draft([]instructions.File{instructions.Parse("AGENTS.md", markdown)}, recipe.NewRepository(slices.Sorted(maps.Keys(shop))))
}

// fires judges edits of the form "path: content", joined by " & ". The path "message" gives the title and the commit's message.
func fires(drafts []guardrail.Guardrail, edits string) bool {
	after, message := maps.Clone(shop), "feat: tidy the cart"
	for edit := range strings.SplitSeq(edits, " & ") {
		if path, content, _ := strings.Cut(edit, ": "); path == "message" {
			message = content
		} else {
			after[path] = content + "\n"
		}
	}
	c := changetest.New(shop, after)
	title, _, _ := strings.Cut(message, "\n")
	c.Texts = map[change.TextKind]string{change.TitleText: title, change.TaskText: message}
	c.Commits = func() ([]change.Commit, error) { return []change.Commit{{ID: "1", Message: message}}, nil }
	results := guardrail.Checker{Settings: guardrail.Settings{Guardrails: drafts}}.Change(c)
	return slices.ContainsFunc(results, func(r report.Result) bool { return r.Status == report.Failed })
}

var rules = []struct{ rule, breaks, keeps string }{
	{"Never use `console.log`.", "src/a.ts: console.log(1)", "src/a.ts: // console.log(1)"},
	{"Leave no `// @ts-ignore` comments.", "src/a.ts: // @ts-ignore", "docs/api.md: // @ts-ignore"},
	{"## Tests\n### Coverage\nAvoid `# noqa`.", "py/a.py: x = 1  # noqa", "py/a.py: x = 1"},
	{"## Testing\n- No `sleep()`.", "tests/test_a.py: sleep(1)", "py/a.py: sleep(1)"},
	{"Use `clock.Now()` instead of `time.Now()`.", "cmd/a.go: t := time.Now()", "cmd/a.go: t := clock.Now()"},
	{"Don't use `print()` outside tests.", "py/a.py: print(1)", "py/a.py: page.print(1) & tests/test_a.py: print(1)"},
	{"Don't use the `delete` operator.", "src/a.ts: delete a.b", "src/a.ts: a.delete(b)"},
	{"Avoid `Array.forEach`.", "src/a.ts: rows.forEach(f)", "src/a.ts: rows.map(f)"},
	{"## Never\n- Use `any`", "src/a.ts: let a: any;", "src/a.ts: Promise.any(a)"},
	{"Do not import `lodash`.", "src/a.ts: import a from 'lodash/get'", "src/a.ts: import a from './lodash'"},
	{"Do not mock `@/clock`.", "src/a.test.ts: vi.mock('@/clock')", "src/a.test.ts: vi.mock('@/mail')"},
	{"No emoji.", "docs/api.md: Done 🎉", "docs/api.md: Done ©"},
	{"Use named exports.", "src/a.ts: export default a", "src/a.ts: export { a }"},
	{"Type hints are required.", "py/a.py: def f(a):", "py/a.py: def f(a: int) -> int:"},
	{"Style: single quotes, no semicolons.", "src/a.ts: const a = 'b';", "src/a.ts: const a = 'b'"},
	{"Functions: camelCase.", "src/a.ts: function add_tax() {}", "py/a.py: def add_tax():"},
	{"Use tabs for indentation in Python code.", "py/a.py: if a:\n    b()", "src/a.ts:     b()"},
	{"Never edit `src/gen/`.", "src/gen/api.ts: y & src/cart.ts: y", "src/cart.ts: y"},
	{"`pnpm-lock.yaml` is generated, never hand-edit it.", "pnpm-lock.yaml: y", "pnpm-lock.yaml: y & package.json: []"},
	{"Do not write to `src/gen/`, the output of the build.", "src/gen/api.ts: y", "src/cart.ts: y"},
	{"Prefer `if` to `.then_some()`.", "core/a.rs: a.then_some(1)", "core/a.rs: if a { b }"},
	{"Wrap errors with `%w`.", `cmd/a.go: fmt.Errorf("a: %v", err)`, `cmd/a.go: fmt.Errorf("a: %w", err)`},
	{"Wrap the commit body at 10 characters.", "message: A\n\n12345678901", "message: A long subject\n\n1234567890"},
	{"Never use `==`.", "src/a.ts: a == b", "src/a.ts: a === b && a !== c"},
	{"## Avoid\n- Use `dayjs()` instead of `moment()`", "src/a.ts: moment()", "src/a.ts: dayjs()"},
	{"Do not use `var`, `let` or `const` instead.", "src/a.ts: var a", "src/a.ts: let a"},
	{"No WIP commits.", "message: WIP: cart", "message: Wipe the cart"},
	{"Never touch the `dist_*` folders.", "dist_web/a.js: y", "src/dist_size.ts: y"},
	{"Never commit `.env*` files.", ".env.local: A=1", ".env.example: A="},
	{"Never edit an existing migration.", "db/migrations/001.sql: y", "db/migrations/002.sql: y"},
	{"Add no new dependencies.", `package.json: {"dependencies": {"a": "1"}}`, `package.json: {"name": "a"}`},
	{"Every new file in `src/` starts with `// @flow`.", "src/a.ts: y", "src/a.ts: // @flow & src/cart.ts: y"},
	{"File names are kebab-case.", "src/cartTotal.ts: y", "src/cart-total.ts: y"},
	{"Folder names: lowercase with dashes.", "src/cartView/a.ts: y", "src/cart-view/a.ts: y"},
	{"`app.yaml` (not `.yml`) for configuration", "web/app.yml: y", "web/app.yaml: y"},
	{"Tests live next to the source.", "test/a.test.ts: y", "src/a.test.ts: y & tests/test_a.py: y"},
	{"Put tests in `tests/`.", "py/test_a.py: y", "tests/test_a.py: y & src/a.test.ts: y"},
	{"When you change `src/routes/`, update `docs/api.md`.", "src/routes/pay.ts: y", "src/routes/pay.ts: y & docs/api.md: y"},
	{"Every feature needs a changeset.", "src/cart.ts: y", "src/cart.ts: y & message: chore: tidy"},
	{"If you're fixing a bug, add a test.", "src/cart.ts: y", "src/cart.ts: y & src/cart.test.ts: y"},
	{"Use Conventional Commits.", "message: Tidy the cart", "message: deps(ui)!: tidy the cart"},
	{"Keep PR titles to at most 20 characters.", "message: 123456789012345678901", "message: 12345678901234567890"},
	{"Never add yourself as a co-author.", "message: A\n\nCo-authored-by: Codex <a@b>", "message: A\n\nCo-authored-by: Team <a@b>"},
	{"Every PR must link an issue.", "message: A", "message: A\n\nCloses #4"},
	{"Keep pull requests to at most 2 lines.", "src/a.ts: 1\n2\n3", "src/a.test.ts: 1\n2\n3"},
	{"Keep files to at most 2 lines.", "src/a.ts: 1\n2\n3", "src/a.ts: 1\n2"},
}

func TestDraftsTellABreachFromItsTwin(t *testing.T) {
	for _, test := range rules {
		t.Run(test.rule, func(t *testing.T) {
			drafts, _ := draft(test.rule)
			if !fires(drafts, test.breaks) {
				t.Errorf("none of %d drafts fires on %q", len(drafts), test.breaks)
			}
			if fires(drafts, test.keeps) {
				t.Errorf("a draft fires on %q", test.keeps)
			}
		})
	}
}

func TestRulesThatNoCheckHoldsAreLeft(t *testing.T) {
	for rule, want := range map[string]recipe.Reason{
		"Never run `git push --force`.":                                recipe.Conduct,
		"Use `pnpm`, not `npm`.":                                       recipe.Conduct,
		"Never add new dependencies without running `pnpm dedupe`.":    recipe.Conduct,
		"Avoid `any` unless there is no other way.":                    recipe.Judgement,
		"Use named exports when possible.":                             recipe.Judgement,
		"Never use `useEffect` to copy props.":                         recipe.NoRecipe,
		"Commits must keep our conventional format, `[area] summary`.": recipe.NoRecipe,
		"Do not use named exports.":                                    recipe.NoRecipe,
		"We prefer this over something heavier such as `Pay.call`.":    recipe.NoRecipe,
		"When you port old code:\n\n- Never use `structuredClone`.":    recipe.NoRecipe,
	} {
		if drafts, left := draft(rule); drafts != nil || len(left) != 1 || left[0].Why != want {
			t.Errorf("%q: got %d drafts and left %v, want it left as %s", rule, len(drafts), left, want)
		}
	}
}

func TestPermissionsGiveNoDraft(t *testing.T) {
	for _, rule := range []string{
		"Conventional Commits are not required.", "PR titles don't have to follow Conventional Commits.",
		"## Don'ts\n- ✅ Use `log.info`", "## Do not edit\n- Exception: `docs/`", "Do not avoid `useMemo`.",
		"There is no limit of 500 lines per PR.", "Do not split PRs under 500 lines.", "Never use `print()` alone.",
		"Never use `alert()`; tests are exempt.", "Prefer `a.b()` over `c.d()`, but both are fine.",
		"Never edit `docs/` (you may add files).", "Do not edit `docs/`. This no longer applies.",
	} {
		if drafts, _ := draft(rule); drafts != nil {
			t.Errorf("%q: drafted %s", rule, drafts[0].Words())
		}
	}
}

// Whatever stands in backticks, drafting does not panic, and gives only valid guardrails.
func TestQuotedTextStaysText(t *testing.T) {
	pieces := strings.Fields(`( ) [ ] { } * ** \ / . .. | $ ^ ? + ! # " ' <a> {b} , - é  src a.ts // @x \E`)
	random, drafted := rand.New(rand.NewPCG(1, 2)), 0
	for range 1500 {
		parts := strings.Split(rules[random.IntN(len(rules))].rule, "`")
		for i := 1; i < len(parts); i += 2 {
			parts[i] = ""
			for range 1 + random.IntN(4) {
				parts[i] += pieces[random.IntN(len(pieces))]
			}
		}
		rule := strings.Join(parts, "`")
		drafts, _ := draft(rule)
		for _, g := range drafts {
			if drafted++; g.Validate() != nil {
				t.Errorf("%q: %v", rule, g.Validate())
			}
		}
	}
	if drafted == 0 {
		t.Error("nothing was drafted")
	}
}
