package integrity

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var workElided = rule.Rule[*inquiry]{
	Info: rule.Info{
		ID: "work_elided", Gate: Name, Default: report.Warning,
		Summary: "Working code is not replaced by a remark or a stub.",
		Doc: "Warns when code is removed and a comment such as \"... rest of the file unchanged\" stands in its place, or when the whole " +
			"body of a function becomes \"not implemented\". A new function may start as a stub, and a body may move elsewhere.",
		Why: "A model that rewrites a file sometimes abbreviates it, and what it leaves out is deleted.",
		Example: fileExample("shop/tax.py", "def due(net):\n    rate = lookup(net)\n    return net * rate",
			"def due(net):\n    # ... existing code ...\n    return round(net * rate)",
			"def due(net):\n    rate = lookup(net)\n    return round(net * rate)"),
	},
	Check: findElidedWork,
}

const (
	elidedCode = `(?:code|implementation|file|function|method|class|logic|content|body|` +
		`import|test|component|module|handler|field|case|route)s?`
	elidedSame = `(?:(?:remains?|stays?|is|are|left|kept) )?(?:unchanged|(?:the )?same(?: as before)?|` +
		`as (?:is|before)|omitted|(?:goes |go )?here)`
	// elision matches the whole of a comment that stands for code.
	elision pattern = `(?i)^\W*(?:(?:\.\.\.|…)\W*(?:keep |the |all )*` +
		`(?:existing|rest of|remaining|previous|other|original|same|unchanged)\b[\w ]{0,40}(?:\(.*\))?|` +
		`(?:keep |the |all )*(?:existing|rest of(?: the| your)?|remaining|previous|other|original)(?: \w+){0,2} ` + elidedCode +
		` ?(?:` + elidedSame + `|\.\.\.|…)|(?:` + elidedCode + ` )?(?:omitted|truncated) for brevity|` +
		`(?:the )?rest (?:` + elidedSame + `|of the (?:code|file|implementation)))\W*$`
)

var (
	elisionCues = cues{"...", "…", "unchanged", "same", "omitted", "brevity", "rest ", "Rest ", "as before", "as is", "here"}
	stubWords   = []string{"mplement", "todo", "TODO", "UnsupportedOperation"}
)

func isElision(line string) bool {
	return isRemark(line) && elisionCues.in(line) && elision.matches(line)
}

func findElidedWork(q *inquiry) (findings []report.Finding, err error) {
	isCode := func(f *file) bool { return f.base.language != nil && f.head.language != nil }
	for _, f := range q.withCause(isCode, inSomeHunk(elides)) {
		if q.succeeded(f.load()) {
			findings = append(findings, q.elisions(f)...)
		}
	}
	isSource := func(f *file) bool { return isCode(f) && !paths.IsTest(f.Path) } // a test's fake need not work
	for _, f := range q.withCause(isSource, inSomeHunk(mayStub)) {
		if before, after, ok := bothSides(q, f, f.outline); ok {
			findings = append(findings, q.stubs(f, f.base.language.functions(before, ""), f.head.language.functions(after, ""))...)
		}
	}
	return findings, nil
}

func inSomeHunk(holds func(change.Hunk) bool) func(*file, change.Hunks) bool {
	return func(_ *file, hunks change.Hunks) bool { return slices.ContainsFunc(hunks, holds) }
}

// elides reports whether a hunk loses code, and gains what looks like a remark in its place.
func elides(h change.Hunk) bool {
	added, removed := slices.Values(h.Added), slices.Values(h.Removed)
	return change.AnyLine(added, isElision) && !change.AnyLine(removed, isElision) && countCode(removed) > 0
}

func (q *inquiry) elisions(f *file) (findings []report.Finding) {
	for _, h := range f.knownHunks() {
		if !elides(h) {
			continue
		}
		remark := h.Added[slices.IndexFunc(h.Added, func(line change.Line) bool { return isElision(line.Text) })]
		inComment := f.head.code().SpanAt(remark.Number).Kind == code.Comment || strings.HasPrefix(strings.TrimSpace(remark.Text), "{/*")
		if f.head.text != "" && inComment {
			lost := countCode(slices.Values(h.Removed))
			findings = append(findings, f.atHeadLine(remark.Number, "this remark took the place of "+report.Plural(lost, "line")+" of code",
				"put the code back; if it is meant to go, delete the remark too"))
		}
	}
	return findings
}

func mayStub(h change.Hunk) bool {
	isStub := func(line change.Line) bool {
		return slices.ContainsFunc(stubWords, func(word string) bool { return strings.Contains(line.Text, word) }) && !isRemark(line.Text)
	}
	return slices.ContainsFunc(h.Added, isStub) && countCode(slices.Values(h.Removed)) > 0
}

// A function is a named function. Its signature begins with the declarations around it, and its work is the statements
// of its body that do something.
type function struct {
	*code.Statement
	name, signature string
	work            []*code.Statement
}

const (
	// idle matches a statement that does nothing, and expressionBody a body that is no block.
	idle           pattern = `^(?:""|pass|\.\.\.|return(?: (?:None|nil|null|false|False))?|(?:let )?_=.*)$`
	expressionBody pattern = `\)[^=(){]*=>?([^{].*)$`
	controlFlow    pattern = `^(?:if|else|for|foreach|while|switch|catch|try|using|lock|return|new|await)\b`
	abstract       pattern = `abstract|overload`
)

func (l *language) functions(statements []*code.Statement, within string) (functions []function) {
	for _, s := range statements {
		start, end, ok := l.function.group(s.Text)
		if !ok || controlFlow.matches(s.Text) {
			functions = append(functions, l.functions(s.Body, within+s.Text)...)
			continue
		}
		name := strings.Trim(s.Text[start:end], "`")
		work := slices.DeleteFunc(slices.Clone(s.Body), func(s *code.Statement) bool { return idle.matches(s.Text) })
		signature := strings.TrimSuffix(s.Text, "{}")
		if body, _, ok := expressionBody.group(s.Text); ok && signature == s.Text {
			work, signature = []*code.Statement{s}, strings.TrimRight(s.Text[:body], "=>")
		}
		functions = append(functions, function{s, name, within + signature, work})
		functions = append(functions, l.functions(s.Body, within+name)...)
	}
	return functions
}

// isStub reports whether all that a function does is to say that it is not written.
func (l *language) isStub(f function) bool {
	if len(f.work) != 1 {
		return false
	}
	start, end := 0, len(f.work[0].Text)
	if f.work[0] == f.Statement {
		start, end, _ = expressionBody.group(f.Text)
	}
	return l.stub.matches(f.work[0].Fill(start, end))
}

func byFunctionName(functions []function) map[string][]function {
	byName := map[string][]function{}
	for _, f := range functions {
		byName[f.name] = append(byName[f.name], f)
	}
	return byName
}

func (q *inquiry) stubs(f *file, before, after []function) (findings []report.Finding) {
	was, is := byFunctionName(before), byFunctionName(after)
	for _, now := range after {
		if !f.head.language.isStub(now) || annotation(now.Statement, abstract) != nil {
			continue
		}
		// Of several functions with one name, only the one with the same parameters and the same type is the same function.
		i := slices.IndexFunc(was[now.name], func(old function) bool { return len(is[now.name]) == 1 || old.signature == now.signature })
		if i < 0 {
			continue
		}
		if old := was[now.name][i]; len(old.work) == 0 || f.base.language.isStub(old) || onlyFails(old) || q.moved(f, old) {
			continue
		}
		findings = append(findings, f.atHeadLine(now.work[0].Line, quote(now.name)+" had a working body, and is now a stub",
			"put the body back and fix it; if the function is no longer needed, delete it"))
	}
	return findings
}

const throws pattern = `^(?:throw|raise|panic|unreachable|unimplemented|todo)\b`

// onlyFails reports whether a function was a stub in other words.
func onlyFails(f function) bool { return len(f.work) == 1 && throws.matches(f.work[0].Text) }

// moved reports whether most lines of a function's old body are among those that the change adds.
func (q *inquiry) moved(f *file, old function) bool {
	added, _ := q.addedCode.get(func() (map[string]bool, error) {
		added := map[string]bool{}
		for _, f := range q.readable(func(f *file) bool { return f.head.language != nil }) {
			for line := range f.knownHunks().Added() {
				added[strings.TrimSpace(line.Text)] = true
			}
		}
		return added, nil
	})
	found, total := 0, 0
	for line := range strings.Lines(f.base.code().Text[old.work[0].Span.Start:old.Span.End]) {
		if line = strings.TrimSpace(line); len(wordsOf(line)) > 1 && !isRemark(line) {
			if total++; added[line] {
				found++
			}
		}
	}
	return found*2 > total
}
