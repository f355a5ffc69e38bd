package guardrail_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

// tenLines adds 7 lines and deletes 3 in every file but one called "unknown".
type tenLines struct{ change.Lines }

func (tenLines) Count(f change.File) (change.Count, error) {
	if f.Path == "unknown" {
		return change.Count{}, errors.New("no lines")
	}
	return change.Count{Additions: 7, Deletions: 3}, nil
}

// changeOf reads "+added -deleted modified old>new old>>edited".
func changeOf(files string) *change.Change {
	c := &change.Change{Lines: tenLines{}}
	for word := range strings.FieldsSeq(files) {
		f := change.File{Path: strings.TrimLeft(word, "+-"), Status: change.Modified}
		switch from, to, renamed := strings.Cut(word, ">"); {
		case renamed:
			f = change.File{OldPath: from, Path: strings.TrimPrefix(to, ">"), Status: change.Renamed, Edited: to[0] == '>'}
		case word[0] == '+':
			f.Status = change.Added
		case word[0] == '-':
			f.Status = change.Deleted
		}
		c.Files = append(c.Files, f)
	}
	return c
}

func judge(t *testing.T, settings string, c *change.Change) report.Result {
	t.Helper()
	return newChecker(t, settings).Change(c)[0]
}

// newChecker returns a checker that reads no description.
func newChecker(t *testing.T, settings string) guardrail.Checker {
	t.Helper()
	const script = "def check(c):\n  return [f.path for f in c.files if f.additions > 1 and 'big' not in c.labels]"
	k := guardrail.Checker{
		Read: func(string) guardrail.Reading { return guardrail.Reading{Why: "unread"} },
		Env:  gate.Env{Policy: change.MemoryTree{"r.star": script}},
	}
	if err := data.DecodeYAML(settings, &k.Settings); err != nil {
		t.Fatal(err)
	}
	return k
}

func TestChecks(t *testing.T) {
	const (
		frozen = "forbid: {paths: db/, status: [modified, deleted]}"
		alone  = "forbid: {except: infra/, when: {paths: infra/}}"
		tests  = "require: {when: {paths: src/}, then: {paths: tests/}}"
		pairs  = "require: {when: {paths: 'db/{n}.up'}, then: {paths: 'db/{n}.down'}}"
		large  = "require: {above: {lines: 10}, then: {paths: NEWS}}"
	)
	for _, tc := range []struct {
		check, files string
		want         []string
	}{
		{frozen, "+db/2 other", nil},
		{frozen, "db/1 db/2>attic/2", []string{
			"`db/1` was modified, which is not allowed", "`db/2` was renamed to `attic/2`, which is not allowed",
		}},
		{"forbid: {except: docs/}", "", nil},
		{alone, "app", nil},
		{"forbid: {when: {paths: a}}", "a", []string{"`a` was modified, which is not allowed"}},
		{alone, "app infra/a", []string{"`app` was modified, which is not allowed in the same change as `infra/a`"}},
		{tests, "src/a +tests/a", nil},
		{tests, "docs/a", nil},
		{tests, "src/a src/b -tests/a", []string{"`src/a` and `src/b` changed, but no file matching `tests/` was added or modified"}},
		{tests, "src/a tests/a>>attic/a", []string{"`src/a` was modified, but no file matching `tests/` was added or modified"}},
		{pairs, "+db/1.up +db/1.down +db/2.up", []string{"`db/2.up` was added, but no file matching `db/2.down` was added or modified"}},
		{pairs, "+db/*.up +db/1.down", []string{"`db/*.up` was added, but no file matching `db/\\*.down` was added or modified"}},
		{"require: {when: {paths: '{n}.ts'}, then: {paths: '{n}.test.ts'}}", "a.ts a.test.ts", nil},
		{"require: {when: {paths: '{n}.fr.md'}, then: {paths: '{n}.md'}}", "a.fr.md", []string{
			"`a.fr.md` was modified, but no file matching `a.md` was added or modified",
		}},
		{large, "a", nil},
		{large, "a b", []string{"`a` and `b` changed, but no file matching `NEWS` was added or modified"}},
		{"limit: {lines: 20, except: lock}", "a b lock", nil},
		{"limit: {files: 1, deletions: 5}", "a b", []string{
			"this change has 2 changed files, over the limit of 1, and 6 deleted lines, over the limit of 5",
		}},
		{"limit: {additions: 7, per_file: true}", "a b", nil},
		{"limit: {deletions: 0, per_file: true}", "a", []string{"`a` has 3 deleted lines, over the limit of 0"}},
	} {
		r := judge(t, "guardrails: [{id: g, "+tc.check+"}]", changeOf(tc.files))
		var got []string
		for _, f := range r.Findings {
			got = append(got, f.Message)
		}
		if diff := cmp.Diff(tc.want, got); diff != "" || (r.Status == report.Passed) != (tc.want == nil) {
			t.Errorf("%s on %q is %s:\n%s", tc.check, tc.files, r.Status, diff)
		}
	}
}

func TestStatus(t *testing.T) {
	for _, tc := range []struct {
		settings, files string
		status          report.Status
		verdict         report.Verdict
	}{
		{"guardrails: [{id: g, severity: warning, forbid: {}}]", "a", report.Failed, report.Pass},
		{"guardrails: [{id: g, description: Be kind.}]", "a", report.NotEvaluated, report.Pass},
		{"{unevaluated: fail, guardrails: [{id: g, description: Be kind.}]}", "a", report.Failed, report.Fail},
		{"guardrails: [{id: g, limit: {lines: 10}}]", "a unknown", report.Errored, report.NoVerdict},
		{"guardrails: [{id: g, limit: {lines: 9}}]", "a unknown", report.Failed, report.Fail},
		{"guardrails: [{id: g, limit: {files: 2}}]", "a unknown", report.Passed, report.Pass},
	} {
		r := judge(t, tc.settings, changeOf(tc.files))
		if verdict := report.New([]report.Result{r}).Verdict; r.Status != tc.status || verdict != tc.verdict {
			t.Errorf("%s: got %s and %s, want %s and %s", tc.settings, r.Status, verdict, tc.status, tc.verdict)
		}
	}
}

func TestExemptionsAndContext(t *testing.T) {
	ownLabel := func() ([]change.Label, error) { return []change.Label{{Name: "big"}}, nil }
	othersLabel := func() ([]change.Label, error) {
		return []change.Label{{Name: "big", AppliedBy: change.SecondPerson}}, nil
	}
	unknown := func() ([]change.Label, error) { return nil, errors.New("rate limited") }
	release := func() string { return "release/2" }
	commits := func() ([]change.Commit, error) {
		return []change.Commit{{Message: "fix: a"}, {Message: "Merge", Merge: true}}, nil
	}
	for _, tc := range []struct {
		keys    string
		context change.Context
		want    report.Status
	}{
		{"forbid: {}, unless: {label: BIG}", change.Context{Labels: othersLabel}, report.Waived},
		{"forbid: {}, unless: {label: big}", change.Context{Labels: ownLabel}, report.Failed},
		{"forbid: {}, unless: {label: big}", change.Context{Labels: unknown}, report.Failed},
		{"forbid: {}, unless: {author: 'x[bot]', label: big}", change.Context{Author: "x[bot]"}, report.Failed},
		{"forbid: {}, unless: [{label: big}, {author: 'x[bot]'}]", change.Context{Author: "x[bot]"}, report.Waived},
		{"forbid: {}, unless: {head_branch: release/*}", change.Context{Branch: release}, report.Waived},
		{"forbid: {}, unless: {head_branch: '**'}", change.Context{}, report.Failed},
		{"forbid: {}, unless: {only_paths: docs/}", change.Context{}, report.Failed},
		{"forbid: {}, unless: {only_paths: [docs/, src/]}", change.Context{}, report.Waived},
		{"text: {must_match: x}", change.Context{}, report.NotEvaluated},
		{"text: {in: body, must_match: x}", change.Context{Texts: map[change.TextKind]string{change.BodyText: ""}}, report.Failed},
		{"text: {in: commits, must_match: '^fix'}", change.Context{Commits: commits}, report.Passed},
		{"text: {in: commits, must_not_match: a}", change.Context{Commits: commits}, report.Failed},
		{"script: r.star", change.Context{Labels: ownLabel}, report.Failed},
		{"script: r.star", change.Context{Labels: othersLabel}, report.Passed},
		{"script: r.star", change.Context{Labels: unknown}, report.Errored},
		{"script: absent.star", change.Context{}, report.Failed},
	} {
		c := changeOf("src/a>docs/a")
		c.Context = tc.context
		if r := judge(t, "guardrails: [{id: g, "+tc.keys+"}]", c); r.Status != tc.want {
			t.Errorf("%s: %s, want %s", tc.keys, r.Status, tc.want)
		}
	}
}

func TestTheModelDecidesWhatIsLeftInOneRequest(t *testing.T) {
	const settings = `guardrails:
  - {id: kept, description: A.}
  - {id: checked, limit: {files: 1}}
  - {id: broken, description: B.}
  - {id: exempt, description: C., unless: {only_paths: a}}
  - {id: unsure, description: D.}`
	outcomes := map[guardrail.ID]guardrail.Outcome{
		"broken": {Findings: []report.Finding{{Message: "no"}}},
		"unsure": {Err: guardrail.UndecidedError("cannot tell")},
	}
	for err, want := range map[error][]string{
		nil:                {"passed model", "passed check", "failed model", "waived ", "not_evaluated "},
		errors.New("down"): {"error model", "passed check", "error model", "waived ", "error model"},
	} {
		var asked, got []string
		k := newChecker(t, settings)
		k.Model = func(guardrails []guardrail.Guardrail, _ *change.Change) (map[guardrail.ID]guardrail.Outcome, error) {
			asked = append(asked, "request")
			for _, g := range guardrails {
				asked = append(asked, string(g.ID))
			}
			if err != nil {
				return nil, err
			}
			return outcomes, nil
		}
		for _, r := range k.Change(changeOf("a")) {
			got = append(got, string(r.Status)+" "+string(r.DecidedBy))
		}
		if diff := cmp.Diff(want, got) + cmp.Diff([]string{"request", "kept", "broken", "unsure"}, asked); diff != "" {
			t.Errorf("with the error %v:\n%s", err, diff)
		}
	}
}

func TestInvalidGuardrails(t *testing.T) {
	for keys, want := range map[string]string{
		"forbid: {paths: '{n}.go'}":           `{n} captures only in "require"`,
		"require: {when: {paths: a}}":         `"then" is missing`,
		"require: {then: {paths: '{n}.md'}}":  `"then" uses {n}`,
		"limit: {paths: a}":                   "no size is given",
		"limit: {files: 1, per_file: true}":   `"files" counts the whole change`,
		"text: {in: body}":                    "it checks nothing",
		"dependencies: {manifests: []}":       `"manifests" is empty`,
		"dependencies: {manifests: deps.edn}": `"deps.edn" cannot be read`,
		"unless: [{}]":                        "it would always hold",
		"unless: {head_branch: 'a['}":         `"head_branch" is malformed`,
		"examples: [{labels: a}]":             `either "pass" or "fail"`,
		"examples: [{pass: {after: a}}]":      `"path" is missing`,
	} {
		err := data.DecodeYAML("guardrails: [{id: g, "+keys+"}]", new(guardrail.Settings))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}

func TestAFileThatEntersASelectorBringsItsLines(t *testing.T) {
	k := newChecker(t, "guardrails: [{id: a, forbid: {paths: src/, adds: debugger}}, {id: b, limit: {paths: src/, additions: 1}}]")
	for from, want := range map[string]report.Status{"scratch/a.js": report.Failed, "src/old/a.js": report.Passed} {
		for _, r := range k.Change(changetest.New(map[string]string{from: "a\ndebugger\n"}, map[string]string{"src/a.js": "a\ndebugger\n"})) {
			if r.Status != want {
				t.Errorf("from %s: got %+v", from, r)
			}
		}
	}
}

func TestACommentInTheBodyIsNotText(t *testing.T) {
	k := newChecker(t, "guardrails: [{id: a, text: {in: body, must_match: '^Closes', must_not_match: WIP}}]")
	for body, want := range map[string]int{
		"<!-- No WIP. -->\nCloses #1": 0, "<!--\nCloses #1\n-->": 1, "Closes `<!--` WIP `-->`": 1, "Closes <!-- WIP": 1, "Closes\n<!-- WIP": 0,
	} {
		c := changetest.New(nil, nil)
		if c.Describe(&body, nil); len(k.Change(c)[0].Findings) != want {
			t.Errorf("%q: got %+v", body, k.Change(c)[0].Findings)
		}
	}
}

func TestAMovedFileDoesNotSatisfyARequiredLine(t *testing.T) {
	k := newChecker(t, "guardrails: [{id: a, require: {when: {paths: src/}, then: {paths: tests/, adds: assert}}}]")
	c := changetest.New(map[string]string{"old/a.js": "assert\n"}, map[string]string{"tests/a.js": "assert\n", "src/b.js": "b\n"})
	if r := k.Change(c)[0]; !r.Fails() {
		t.Errorf("got %+v", r)
	}
}
