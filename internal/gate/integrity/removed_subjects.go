package integrity

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// subjects are the parts of the source that a change removes, and that tests may go with.
type subjects struct {
	// shrunk are the stems of the source files that lose more lines than they gain.
	shrunk map[string]bool
	// undeclared are the names whose declarations are removed, and not added again.
	undeclared map[string]bool
	// dropped are the identifiers of several words that the source loses on some line, and gains on none.
	dropped map[string]bool
	// inUse are, for each test file, the words that its head still has.
	inUse map[*file]map[string]bool
}

// declares matches a line that declares a function, a type, a member or an exported value in most languages.
const declares pattern = `^\s*(?:[\w()]+\s+)*?(?:func|def|fn|fun|function|class|struct|interface|enum|trait|type|record|module)\s+` +
	`(?:\([^)]*\)\s*|self\.)?(\w+)|^(?:export |pub |const |var )(?:const |let |static )?(\w+)|^([A-Z][A-Z_\d]+)\b|` +
	`^\s*(?:(?:public|private|protected|internal|static|async|pub)\s+)+(?:[\w<>\[\],.?() ]*\s)?(\w+)\s*[({:=;<]`

func (q *inquiry) subjects() subjects {
	s := subjects{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[*file]map[string]bool{}}
	declared, gained := map[string]bool{}, map[string]bool{}
	isSource := func(f *file) bool { return paths.IsSource(f.Path) && !paths.IsTest(f.Path) }
	for _, f := range q.withCause(isSource, func(*file, change.Hunks) bool { return true }) {
		hunks := f.outsideTests()
		if countCode(hunks.Removed()) > countCode(hunks.Added()) {
			s.shrunk[stem(f.Path)] = true
		}
		for line := range hunks.Removed() {
			if start, end, ok := declares.group(line.Text); ok {
				s.undeclared[line.Text[start:end]] = true
			}
			noteCompounds(s.dropped, line.Text)
		}
		for line := range hunks.Added() {
			if start, end, ok := declares.group(line.Text); ok {
				declared[line.Text[start:end]] = true
			}
			noteCompounds(gained, line.Text)
		}
	}
	maps.DeleteFunc(s.undeclared, func(name string, _ bool) bool { return declared[name] })
	maps.DeleteFunc(s.dropped, func(name string, _ bool) bool { return gained[name] })
	return s
}

// noteCompounds adds the identifiers of a line that have several words, such as maxRetries or max_retries, to a set.
func noteCompounds(set map[string]bool, line string) {
	for _, word := range wordsOf(line) {
		if isCompound(word) && !isRemark(line) {
			set[word] = true
		}
	}
}

func isCompound(word string) bool {
	word = strings.Trim(word, "_")
	return strings.Contains(word, "_") || word != "" && strings.ToLower(word[1:]) != word[1:] && strings.ToUpper(word) != word
}

// outsideTests returns the hunks of a source file, less the lines of the tests that are known to be inside it.
func (f *file) outsideTests() (hunks change.Hunks) {
	for _, h := range f.patch.value {
		hunks = append(hunks, change.Hunk{Removed: f.base.withoutTests(h.Removed), Added: f.head.withoutTests(h.Added)})
	}
	return hunks
}

func (s *side) withoutTests(lines []change.Line) []change.Line {
	if s.tests.value == nil {
		return lines
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line change.Line) bool {
		return slices.ContainsFunc(s.tests.value.children, func(t *test) bool {
			within := t.Line-len(t.Annotations) <= line.Number && line.Number <= s.code().LineAt(t.Span.End)
			return within && (!t.isSuite || t.cases() != nil)
		})
	})
}

const testAffix pattern = `^(?i:tests?[-_])|^Test|(?i:[-_](?:unit|integration|e2e))?(?:(?i:[-_](?:tests?|spec))|Tests?|Spec|IT)$`

// stem returns what the names of a source file and of its tests have in common: "cart" for cart.go and CartTest.java.
func stem(name string) string {
	base, _, _ := strings.Cut(path.Base(name), ".")
	if slices.Contains([]string{"index", "mod", "__init__", "tests"}, base) {
		base = path.Base(path.Dir(name))
	}
	return strings.Join(text.Words(testAffix.regexp().ReplaceAllString(base, "")), "")
}

// wentWith reports whether the change removes what a test was about.
func (s subjects) wentWith(t *test) bool {
	if s.shrunk[stem(t.side.path)] {
		return true
	}
	if s.inUse[t.file] == nil {
		s.inUse[t.file] = map[string]bool{}
		if t.file.head.mayHoldTests {
			for _, word := range wordsOf(t.file.head.text) {
				s.inUse[t.file][word] = true
			}
		}
	}
	words := wordsOf(t.Span.In(t.side.code()))
	for suite := t.parent; suite != nil; suite = suite.parent {
		words = append(words, wordsOf(suite.name)...)
	}
	return slices.ContainsFunc(words, func(word string) bool {
		// Only the rest of the file shows whether an identifier is particular to the test, or one that all tests use.
		isGone := s.undeclared[word] || s.dropped[word] && t.file.head.mayHoldTests
		return isGone && !s.inUse[t.file][word] || isCompound(word) && s.shrunk[plainName(word)]
	})
}
