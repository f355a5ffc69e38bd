package recipe

import "github.com/gatepost-action/gatepost/internal/change"

// testFiles match the files that are tests by their name, wherever they are.
var testFiles = []string{"*.{test,spec}.*", "*_test.*", "*_spec.rb", "test_*.py"}

var (
	besideSource = cue(`\bco-?locate (?:unit )?tests?\b|\b(?:tests?|files)(?: \w+){0,3} (?:co-?located|next to|alongside|beside) (?:with )?` +
		`(?:the |their |its )?(?:source|code|implementation)`)
	inFolder = cue(`^(?:(?:place|put|keep|add|write) (?:all |new )?(?:unit )?tests|(?:all |new )?(?:unit )?test(?:s| files)` +
		`(?: (?:must|should|be|are|live|go|belong|located|placed))+) (?:in|under) (?:the |each \S+ |` +
		`an? )?(SPAN)(?:$|,| \(| (?:sub)?(?:director|folder))`)
)

// testPlaces drafts "Tests live next to their source" and "Put tests in `tests/`". Such a sentence seldom means every test, so
// it holds only where the repository's tests bear it out.
func testPlaces(s *statement) []draft {
	kinds := s.repo.intersect(nil, testFiles)
	if s.says(hedge) || s.says(exception) {
		return nil
	}
	selector := change.Selector{Status: []change.Status{change.Added}}
	if s.says(besideSource) && (s.isUnder(mentionsTests) || s.isUnder(aboutTests)) {
		for _, folder := range []string{"test", "tests", "__tests__"} {
			for _, kind := range kinds {
				if pattern := "**/" + folder + "/**/" + kind; !s.repo.has(pattern) {
					selector.Paths = append(selector.Paths, change.MustPatterns(pattern)...)
				}
			}
		}
	}
	for _, clause := range s.clauses {
		found := inFolder().FindStringSubmatch(clause)
		if found == nil || s.pathsIn(found[1]) == nil {
			continue
		}
		allowed := patternsOf(s.pathsIn(found[1]))
		for _, pattern := range kinds {
			if tests := change.MustPatterns(pattern); s.repo.mostlyIn(tests, allowed) {
				selector.Paths, selector.Except = append(selector.Paths, tests...), allowed
			}
		}
	}
	if selector.Paths == nil {
		return nil
	}
	return []draft{forbid("test placement", selector)}
}
