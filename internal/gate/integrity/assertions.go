package integrity

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var assertionsWeakened = rule.Rule[*inquiry]{
	Info: rule.Info{
		ID: "assertions_weakened", Gate: Name, Default: report.Warning,
		Summary: "A test that could fail still can.",
		Doc: "Warns when a test that had assertions is left with none, with only such as `assert True`, or returns before it reaches " +
			"one. It passes if some assertions stay, if an expected value changes, or if the test now calls a helper in their place.",
		Why: "Such a test still counts as passed, under a name that says that the behaviour is covered.",
		Example: rule.Example{
			Run:   "check",
			Given: rule.Files{exampleTestFile: exampleTest},
			Bad:   rule.Files{exampleTestFile: strings.Replace(exampleTest, "expect(total(2, 3)).toBe(5)", "expect(true).toBe(true)", 1)},
			Good:  rule.Files{exampleTestFile: strings.Replace(exampleTest, "(2, 3)).toBe(5)", "(2, 4)).toBe(6)", 1)},
		},
	},
	Check: findWeakenedAssertions,
}

func findWeakenedAssertions(q *inquiry) ([]report.Finding, error) {
	survives := func(f *file) bool { return f.base.mayHoldTests && f.head.mayHoldTests }
	files := q.withCause(survives, func(f *file, hunks change.Hunks) bool { return slices.ContainsFunc(hunks, f.head.language.mayWeaken) })
	weakened := map[*test]report.Finding{}
	for _, p := range pairTests(q.inventories(files)).pairs {
		if !p.before.runs() || !p.after.runs() || p.before.words().text == p.after.words().text && len(p.before.Annotations) == 0 {
			continue
		}
		was, is := p.before.assertions(), p.after.assertions()
		if !was.real || is.real || p.delegates(is.vacuous != nil && was.vacuous == nil) {
			continue
		}
		line, fault := p.after.Line, "has lost all its assertions"
		if is.vacuous != nil {
			line, fault = is.vacuous.Line, "now asserts only what is always true"
		} else if is.cutOffBy != nil {
			line, fault = is.cutOffBy.Line, "now returns before its assertions"
		}
		weakened[p.after] = p.after.file.atHeadLine(line, p.after.title()+" "+fault,
			"assert the behaviour that the test is named for, and fix the code if that fails; or delete the test and say why")
	}
	var findings []report.Finding
	for t, finding := range weakened {
		if _, withItsParent := weakened[t.parent]; !withItsParent {
			findings = append(findings, finding)
		}
	}
	return findings, nil
}

const bareReturn pattern = `^return(?: None| nil|;)?$|^return Ok\(\(\)\)$`

// mayWeaken reports whether a hunk may take the last assertion from a test.
func (l *language) mayWeaken(h change.Hunk) bool {
	added, removed := slices.Values(h.Added), slices.Values(h.Removed)
	isReturn := func(line string) bool {
		return strings.Contains(line, "return") && bareReturn.matches(code.Squeeze(line))
	}
	if change.AnyLine(added, isReturn) && !change.AnyLine(removed, isReturn) || l.mayHide(h.Added) {
		return true
	}
	isReal := func(line string) bool {
		if !l.assertionCues.in(line) || isRemark(line) {
			return false
		}
		line, _, _ = strings.Cut(strings.TrimSpace(line), " #")
		line, _, _ = strings.Cut(line, " //")
		line = code.Squeeze(line)
		return l.assertion.matches(line) && !l.vacuous.matches(line)
	}
	return l.assertionCues.inAny(removed) && (!change.AnyLine(added, isReal) || l.testCues.inAny(added)) && change.AnyLine(removed, isReal)
}

// assertions are what a test has that could make it fail.
type assertions struct {
	real bool
	// vacuous is the first one that cannot fail, and cutOffBy a return that comes before the rest of the body.
	vacuous, cutOffBy *code.Statement
}

func (t *test) assertions() (a assertions) {
	l := t.side.language
	body := t.Body
	if i := slices.IndexFunc(body, func(s *code.Statement) bool { return bareReturn.matches(s.Text) }); i >= 0 && i+1 < len(body) {
		body, a.cutOffBy = body[:i], body[i]
	}
	for _, s := range slices.Concat(t.Annotations, t.statements(body)) {
		switch {
		case !l.assertion.matches(s.Text):
		case !l.vacuous.matches(s.Text):
			return assertions{real: true}
		case a.vacuous == nil:
			a.vacuous = s
		}
	}
	return a
}

// statements returns all those within a part of the test's body, or the test itself if its body is an expression.
func (t *test) statements(body []*code.Statement) []*code.Statement {
	if !strings.Contains(t.Text, "{}") {
		return []*code.Statement{t.Statement}
	}
	return slices.Collect(code.Walk(body))
}

const (
	// anyCall matches the name in a call. ownCall matches a statement that is only a call, of no object's method.
	anyCall pattern = `[\w.]+[!?]?[("]`
	ownCall pattern = `^(?:await |return )?((?:(?:self|this|[A-Z]\w*)\.|\w+::)?\w+[!?]?)(?:[("]|$)|([\w.]+)\(t[,)]`
	// These match the names of calls.
	checking pattern = `(?i)assert|expect|verif|check|ensure|valid|must|should|require|confirm|snapshot|` +
		`compare|equal|match|wait|unwrap|(?:get|find)(?:All)?By`
	printing  pattern = `(?i)print|log|puts|console|write_?line|dbg|debug|sleep|delay|^(?:if|for|while|switch|return|pass|Ok|Task\.\w+)$`
	preparing pattern = `(?i)^(?:\w+\.)?_?(?:set_?up|new|create|make|build|init|write|mock|fake)`
)

// calls returns the names of what a test calls, and for each whether it may be a helper of the test.
func (t *test) calls() map[string]bool {
	names := map[string]bool{}
	for _, s := range t.statements(t.Body) {
		if t.side.language.vacuous.matches(s.Text) {
			continue
		}
		for _, name := range anyCall.regexp().FindAllString(s.Text, -1) {
			name = strings.TrimRight(name, `("`)
			names[name] = names[name] || checking.matches(name)
		}
		if start, end, ok := ownCall.group(s.Text); ok && !printing.matches(s.Text[start:end]) {
			names[s.Text[start:end]] = true
		}
	}
	return names
}

// delegates reports whether a test without assertions may leave the checking to something that it calls. Any new helper
// may be that, unless the test also gained an assertion that cannot fail: then the helper's name must say so.
func (p pair) delegates(gainedVacuous bool) bool {
	before := p.before.calls()
	for name, mayHelp := range p.after.calls() {
		_, isOld := before[name]
		if !isOld && mayHelp && (!gainedVacuous || checking.matches(name)) || !preparing.matches(name) && p.after.hasAssertingHelper(name) {
			return true
		}
	}
	return false
}

// hasAssertingHelper reports whether the test's file declares a function of this name that has an assertion.
func (t *test) hasAssertingHelper(name string) bool {
	helpers, _ := t.side.helpers.get(func() (map[string]bool, error) {
		statements, err := t.file.outline(t.side)
		names := map[string]bool{}
		for s := range code.Walk(statements) {
			if start, end, ok := t.side.language.function.group(s.Text); ok && (&test{Statement: s, side: t.side}).assertions().real {
				names[s.Text[start:end]] = true
			}
		}
		return names, err
	})
	return helpers[name[strings.LastIndex(name, ".")+1:]]
}
