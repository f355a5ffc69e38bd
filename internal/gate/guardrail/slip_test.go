package guardrail_test

import (
	"slices"
	"testing"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestAGuardrailThatCannotFireIsNotPassed(t *testing.T) {
	c := changetest.New(nil, map[string]string{"README.md": "debugger\n"})
	for check, isSlip := range map[string]bool{
		`forbid: {paths: 'src\*.ts'}`:                                               true,
		`forbid: {paths: 'src/,lib/'}`:                                              true,
		`forbid: {paths: 'src/ lib/'}`:                                              true,
		`forbid: {paths: '^src/.*\.ts$'}`:                                           true,
		`forbid: {paths: '"src/"'}`:                                                 true,
		`forbid: {paths: [vendor/, 'a|b']}`:                                         true,
		`forbid: {adds: "\bdebugger\b"}`:                                            true,
		`forbid: {adds: "debugger\n"}`:                                              true,
		`forbid: {adds: debugger, status: deleted}`:                                 true,
		`forbid: {paths: a, when: {paths: 'b,c'}}`:                                  true,
		`forbid: {paths: ['src/legacy/', 'src/**/*.ts'], except: src/}`:             true,
		`forbid: {except: '**'}`:                                                    true,
		`require: {when: {paths: 'src\**'}, then: {paths: tests/}}`:                 true,
		`limit: {status: deleted, additions: 1}`:                                    true,
		`dependencies: {allow: '*'}`:                                                true,
		`text: {in: commits, must_not_match: "\bWIP\b"}`:                            true,
		`forbid: {paths: ['*.{js,ts}', 'My App/', 'app/\[id\]/', .*]}`:              false,
		`forbid: {paths: 'app/(shop)/$id.tsx'}`:                                     false,
		`forbid: {contains: x, lacks: x}`:                                           true,
		`forbid: {paths: '*.md', adds: x, in: code}`:                                true,
		`forbid: {paths: ['*.md', '*.go'], adds: x, in: code}`:                      false,
		`forbid: {removes: x, status: added}`:                                       true,
		`forbid: {contains: x, status: deleted}`:                                    true,
		`forbid: {paths: a, lacks: '\n\z'}`:                                         false,
		`forbid: {paths: ['*.{js, ts}']}`:                                           true,
		`forbid: {paths: '*.js *.ts'}`:                                              true,
		`text: {in: commits, must_not_match: "WIP\n"}`:                              true,
		`forbid: {paths: ['* *', '* copy.*', '**/Copy of *', '*,v']}`:               false,
		`forbid: {paths: ['*\.pem', 'routes/$', '*[<>:|]*', '*\?*', '*.+page.ts']}`: false,
		`forbid: {paths: 'src/*', except: ['src/??', 'src/???*']}`:                  false,
		`forbid: {paths: src, except: src/}`:                                        false,
		`forbid: {paths: src/, except: '*.md'}`:                                     false,
		`forbid: {paths: 'src/*.ts', except: 'src/?.ts'}`:                           false,
		`forbid: {adds: 'fixme\n?'}`:                                                false,
	} {
		k := newChecker(t, "guardrails: [{id: g, "+check+"}]")
		warned := slices.ContainsFunc(k.Lint(nil), func(r report.Result) bool { return r.Rule == "cannot_fire" && r.Status == report.Failed })
		if r := k.Change(c)[0]; warned != isSlip || (r.Status == report.NotEvaluated) != isSlip {
			t.Errorf("%s: it is %s (%s), and lint warned: %t", check, r.Status, r.Reason, warned)
		}
	}
}

func TestThePartOfAGuardrailThatCanFireStillDoes(t *testing.T) {
	k := newChecker(t, `guardrails: [{id: g, forbid: {paths: [vendor/, 'a,b']}}]`)
	if r := k.Change(changetest.New(nil, map[string]string{"vendor/a": ""}))[0]; !r.Fails() {
		t.Errorf("got %+v", r)
	}
}

func TestUnevaluatedFailCoversACheckThatCouldNotLook(t *testing.T) {
	c := changetest.New(nil, map[string]string{"mix.exs": ""})
	for check, fails := range map[string]bool{`forbid: {paths: 'a,b'}`: true, `dependencies: {}`: true, `text: {must_match: x}`: false} {
		if r := newChecker(t, "{unevaluated: fail, guardrails: [{id: g, "+check+"}]}").Change(c)[0]; r.Fails() != fails {
			t.Errorf("%s: got %+v", check, r)
		}
	}
}
