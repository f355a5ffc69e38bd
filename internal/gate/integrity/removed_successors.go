package integrity

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

// successors are what the head has that may stand for a test that could not be paired.
type successors struct {
	// names are those of new tests, and the strings that test code gained, such as the titles in a table of cases.
	names map[string]bool
	// twins are the bodies of the tests that remain.
	twins map[string]bool
	// new are the new tests that run, by the stem of their file. One is struck off when it stands for an old one.
	new map[string][]*test
	// rewritten are the stems of the files that lose several tests, and gain at least as many.
	rewritten map[string]bool
	// unreadLines are those added to files that could not be read.
	unreadLines string
}

// findSuccessors is given the tests of the head, and the files that may have gained one.
func findSuccessors(p pairing, after []*test, gaining []*file) successors {
	s := successors{names: map[string]bool{}, twins: map[string]bool{}, new: map[string][]*test{}, rewritten: map[string]bool{}}
	for _, t := range after {
		s.twins[t.words().text] = s.twins[t.words().text] || t.runs()
		s.twins[inFile((*test).fullName)(t)] = true
	}
	for _, t := range p.new {
		if t.runs() {
			subject := stem(t.side.path)
			s.names[plainName(t.name)], s.new[subject] = true, append(s.new[subject], t)
		}
	}
	lost := map[string]int{}
	for _, t := range p.gone {
		subject := stem(t.side.path)
		lost[subject]++
		s.rewritten[subject] = 1 < lost[subject] && lost[subject] <= len(s.new[subject])
	}
	var unread strings.Builder
	for _, f := range gaining {
		if tests, err := f.inventory(&f.head); err == nil {
			s.addStrings(f, tests)
			continue
		}
		for line := range f.knownHunks().Added() {
			if !isRemark(line.Text) {
				unread.WriteString(line.Text + "\n")
			}
		}
	}
	s.unreadLines = unread.String()
	return s
}

// addStrings notes the strings on the added lines of a file whose head is lexed.
func (s successors) addStrings(f *file, tests *test) {
	added := map[int]bool{}
	for line := range f.knownHunks().Added() {
		added[line.Number] = true
	}
	for _, t := range tests.all() {
		added[t.Line] = added[t.Line] && t.runs()
	}
	head := f.head.code()
	for _, span := range head.Spans {
		if span.Kind == code.String && added[head.LineAt(span.Start)] {
			s.names[plainName(span.In(head))] = true
		}
	}
}

// plainName makes test_adds_prices, TestAddsPrices and "adds prices" the same.
func plainName(name string) string {
	return strings.TrimPrefix(strings.Join(text.Words(name), ""), "test")
}

// include reports whether something stands for a test that is gone.
func (s successors) include(t *test) bool {
	name := plainName(t.name)
	hasNamesake := name != "" && (s.names[name] || s.twins[inFile((*test).fullName)(t)] || cues{t.name}.in(s.unreadLines))
	if hasNamesake || s.twins[t.words().text] {
		return true
	}
	// A subtest that takes its name from a table is part of its test's body.
	if !t.parent.isSuite && !strings.Contains(t.Text, `(""`) {
		return true
	}
	subject := stem(t.side.path)
	i := slices.IndexFunc(s.new[subject], func(successor *test) bool {
		inItsPlace := t.file == successor.file && t.file.replaces(t.Line, successor.Line)
		return s.rewritten[subject] || inItsPlace || likeness(t, successor) >= looselyAlike
	})
	if i >= 0 && !runsManyCases.matches(s.new[subject][i].declaration()) {
		s.new[subject] = slices.Delete(s.new[subject], i, i+1)
	}
	return i >= 0
}

// runsManyCases matches the declaration of a test that may stand for several.
const runsManyCases pattern = `(?i)parametri[sz]e|parameterized|\.each\b|theory|testcase|test_case|#\[case|\bfor(?:each)?\b`

// declaration returns a test's annotations, its own text and that of the statements directly in it.
func (t *test) declaration() string {
	var parts []string
	for _, s := range slices.Concat(t.Annotations, t.Body) {
		parts = append(parts, s.Text)
	}
	return t.Text + "\n" + strings.Join(parts, "\n")
}
