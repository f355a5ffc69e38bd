package integrity

import (
	"iter"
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
	// shrunk are the folders of the source files that lose more lines than they gain, by the files' stems.
	shrunk map[string][]string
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

// subjects leaves out the inline tests of the files that have been read for tests.
func (q *inquiry) subjects(read []*file) subjects {
	s := subjects{map[string][]string{}, map[string]bool{}, map[string]bool{}, map[*file]map[string]bool{}}
	declared, gained := map[string]bool{}, map[string]bool{}
	isSource := func(f *file) bool { return paths.IsSource(f.Path) && !paths.IsTest(f.Path) }
	for _, f := range q.readable(isSource) {
		hunks := f.knownHunks()
		if (f.base.mayHoldTests || f.head.mayHoldTests) && slices.Contains(read, f) {
			hunks = f.outsideTests()
		}
		if countCode(hunks.Removed()) > countCode(hunks.Added()) {
			s.shrunk[stem(f.Path)] = append(s.shrunk[stem(f.Path)], path.Dir(f.Path))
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
	if isRemark(line) {
		return
	}
	for _, word := range wordsOf(line) {
		if isCompound(word) {
			set[word] = true
		}
	}
}

func isCompound(word string) bool {
	word = strings.Trim(word, "_")
	return strings.Contains(word, "_") || word != "" && strings.ToLower(word[1:]) != word[1:] && strings.ToUpper(word) != word
}

// outsideTests returns the changed lines of a source file that are not those of its tests, as one hunk.
func (f *file) outsideTests() change.Hunks {
	return change.Hunks{{Removed: f.withoutTests(&f.base, f.knownHunks().Removed()), Added: f.withoutTests(&f.head, f.knownHunks().Added())}}
}

func (f *file) withoutTests(s *side, lines iter.Seq[change.Line]) []change.Line {
	inTest := map[int]bool{}
	tests, _ := f.inventory(s) // it is empty if the file cannot be read
	for _, t := range tests.children {
		if !t.isSuite || t.cases() != nil {
			for line, last := t.Line-len(t.Annotations), s.code().LineAt(t.Span.End); line <= last; line++ {
				inTest[line] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Collect(lines), func(line change.Line) bool { return inTest[line.Number] })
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
	// A test in a folder of tests may be about a file anywhere. Any other is about its neighbour.
	folder, folders := path.Dir(t.side.path), s.shrunk[stem(t.side.path)]
	if folders != nil && paths.InTestFolder(t.side.path) || slices.Contains(folders, folder) {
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
		return isGone && !s.inUse[t.file][word] || isCompound(word) && s.shrunk[plainName(word)] != nil
	})
}
