package integrity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/code"
)

// A test is a test case or a suite, on one side of a file. The file itself is the outermost suite.
type test struct {
	*code.Statement
	file *file
	side *side

	name     string // empty if it has none
	isSuite  bool
	parent   *test
	children []*test
	// skip and focus are the markers on the test itself, if any.
	skip, focus *code.Statement

	wording memo[wording]
}

// inventory returns the tests on one side of a file, as a suite.
func (f *file) inventory(s *side) (*test, error) {
	return s.tests.get(func() (*test, error) {
		root := &test{Statement: &code.Statement{}, file: f, side: s, isSuite: true}
		if !s.mayHoldTests {
			return root, f.load()
		}
		statements, err := f.outline(s)
		if err == nil && !s.isExcluded() {
			root.Body, root.skip = statements, s.skipIn(statements)
			root.collect(statements, false)
		}
		return root, err
	})
}

func (s *side) isExcluded() bool {
	return slices.ContainsFunc(s.code().Spans, func(span code.Span) bool {
		return span.Kind == code.Comment && s.language.excluded.matches(span.In(s.code()))
	})
}

// collect adds the tests among statements, at any depth, to t. Under a condition, a declaration's marker depends on it.
func (t *test) collect(statements []*code.Statement, underCondition bool) {
	l := t.side.language
	for _, s := range statements {
		child := t.declaredBy(s)
		if child != nil {
			t.children = append(t.children, child)
			if underCondition && child.skip == s {
				child.skip = nil
			}
			if underCondition || !t.isSuite { // within a test, "fit" is some other function
				child.focus = nil
			}
		}
		if !l.flat || !l.function.matches(s.Text) {
			cmp.Or(child, t).collect(s.Body, child == nil && (underCondition || condition.matches(s.Text)))
		}
	}
}

// declaredBy returns the test or suite that a statement within t declares, or nil.
func (t *test) declaredBy(s *code.Statement) *test {
	l := t.side.language
	declaration := l.test
	if annotation(s, l.testMark) != nil {
		declaration = l.function
	}
	start, end, isCase := declaration.group(s.Text)
	isSuite := false
	if !isCase {
		start, end, isSuite = l.suite.group(s.Text)
	}
	if !isCase && !isSuite || annotation(s, l.notTest) != nil {
		return nil
	}
	child := &test{Statement: s, file: t.file, side: t.side, name: strings.Trim(s.Fill(start, end), "\"`"), isSuite: isSuite, parent: t}
	for _, marker := range append([]*code.Statement{s}, s.Annotations...) {
		if t.side.isSkip(marker, l.skipped) {
			child.skip = marker
		}
		if l.focused.matches(marker.Text) {
			child.focus = marker
		}
	}
	if child.skip == nil {
		child.skip = t.side.skipIn(s.Body)
	}
	return child
}

// annotation returns the first annotation of s that matches p, or nil.
func annotation(s *code.Statement, p pattern) *code.Statement {
	if i := slices.IndexFunc(s.Annotations, func(a *code.Statement) bool { return p.matches(a.Text) }); i >= 0 {
		return s.Annotations[i]
	}
	return nil
}

// isSkip reports whether a statement matches p, and depends on no condition.
func (s *side) isSkip(marker *code.Statement, p pattern) bool {
	if !p.matches(marker.Text) || s.language.conditional.matches(marker.Text) {
		return false
	}
	return s.language.directive == "" || !s.nextToDirective(marker.Line, -1) || !s.nextToDirective(marker.Line, +1)
}

// nextToDirective reports whether only attributes and remarks part a line from a directive above or below it.
func (s *side) nextToDirective(line, direction int) bool {
	source := s.code()
	for line += direction; 0 < line && line <= len(source.LineStarts); line += direction {
		text, _, _ := strings.Cut(source.Text[source.LineStarts[line-1]:], "\n")
		if s.language.directive.matches(text) {
			return true
		}
		if !isRemark(text) && !strings.HasPrefix(strings.TrimSpace(text), "[") {
			break
		}
	}
	return false
}

const (
	alwaysTrue pattern = `^if[ (][Tt]rue\)?\{\}$`
	// returns matches a statement that may leave its function, and branches one after which the rest runs only sometimes.
	returns   pattern = `(?:^|[ )])(?:return|next)\b(?:$|[^(.=])`
	branches  pattern = `^(?:if|else|elif|unless|switch|select|case|when|match|for|while|try|except|catch|with|\{)`
	condition pattern = `^(?:if|else|elif|unless|switch|case)\b`
)

// skipIn returns the statement of a body that always skips it, or nil.
func (s *side) skipIn(body []*code.Statement) *code.Statement {
	for i, statement := range body {
		skip := statement
		if alwaysTrue.matches(statement.Text) && len(statement.Body) > 0 {
			skip = statement.Body[0]
		}
		if s.isSkip(skip, s.language.skips) && !slices.ContainsFunc(body[:i], mayLeave) {
			return skip
		}
	}
	return nil
}

// mayLeave reports whether what follows a statement runs only sometimes.
func mayLeave(s *code.Statement) bool {
	return returns.matches(s.Text) || strings.HasPrefix(s.Text, "rescue") || branches.matches(s.Text) && slices.ContainsFunc(s.Body, mayLeave)
}

// all returns the tests and suites within t, each before those within it.
func (t *test) all() (all []*test) {
	for _, child := range t.children {
		all = append(append(all, child), child.all()...)
	}
	return all
}

// cases returns the test cases within t.
func (t *test) cases() []*test {
	return slices.DeleteFunc(t.all(), func(t *test) bool { return t.isSuite })
}

// skippedBy returns the outermost test or suite whose marker keeps t from running, or nil if it runs.
func (t *test) skippedBy() (outermost *test) {
	for ; t != nil; t = t.parent {
		if t.skip != nil {
			outermost = t
		}
	}
	return outermost
}

func (t *test) runs() bool { return t.skippedBy() == nil }

// fullName includes the names of the suites around the test.
func (t *test) fullName() string {
	if t.parent == nil {
		return ""
	}
	return t.parent.fullName() + "\x00" + t.name
}

// title names the test in a message.
func (t *test) title() string {
	switch {
	case t.parent == nil:
		return "the file"
	case t.name == "":
		return "an unnamed test"
	case t.isSuite:
		return "the suite " + quote(t.name)
	}
	return "the test " + quote(t.name)
}

// inventories returns the test cases of files at the base and at the head. A file that cannot be read is left out whole.
func (q *inquiry) inventories(files []*file) (before, after []*test) {
	for _, f := range files {
		if base, head, ok := bothSides(q, f, f.inventory); ok {
			before, after = append(before, base.cases()...), append(after, head.cases()...)
		}
	}
	return before, after
}
