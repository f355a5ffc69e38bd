package recipe

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
)

var (
	withHyphens = cue(`lower-?case,? (?:with|and) (?:hyphens|dashes)`)
	// caseOfNames captures what is named and how, in either order.
	caseOfNames = cue(`^(?:(?:always )?use )?(?:lowercase )?(kebab|snake)[-_ ]?case (?:for )?(?:all )?(?:new )?` + namedThings + `(?:$|` +
		` and | like )|` +
		`^(?:all )?(?:name )?` + namedThings + `(?: (?:must|should|be|are|use|in|with|using|named|like|lowercase))* (kebab|` +
		`snake)[-_ ]?case(?:$| like )`)
	namesTests = cue(`\b(?:name (?:test )?files|test files(?: (?:must|should|are|be))* (?:named|end (?:in|with)|use)|name tests) ` +
		`(?:with |as |the )?(SPAN)(?:$|[ .,](?:and|suffix)|\.)`)
	wrongCase = map[string]string{"kebab": `[A-Z_]`, "snake": `[A-Z\-]`}
)

const namedThings = `(file|director(?:y|ie)|folder)s?(?: ?names?| naming)?`

// fileNames drafts "File names are kebab-case" and "Name test files `*_test.rb`".
func fileNames(s *statement) (drafts []draft) {
	where, ok := s.inheritedScope()
	if !ok || s.says(hedge) {
		return nil
	}
	if found := namesTests().FindStringSubmatch(s.marked); found != nil {
		return s.testNames(s.pathsIn(found[1]))
	}
	if where.paths != nil || s.says(exception) || s.says(capitalNames) {
		return nil
	}
	kinds := where.files
	if kinds == nil {
		kinds = s.repo.mainFiles
	}
	whole := withHyphens().ReplaceAllString(aside().ReplaceAllString(strings.Join(s.clauses, " "), ""), "kebab-case")
	for _, part := range slices.Concat(s.clauses, strings.Split(whole, ", ")) {
		if found := caseOfNames().FindStringSubmatch(part); found != nil {
			drafts = append(drafts, s.wrongNames(strings.ToLower(found[1]+found[4]), strings.ToLower(found[2]+found[3]), kinds))
		}
	}
	return drafts
}

// capitalNames matches a second style for some of the files.
var capitalNames = cue(`pascal[- ]?case (?:for )?\w* ?components?|components?\W+(?:files?\W+)?pascal`)

// wrongNames forbids new files whose name, or whose folder's name, is not in the style. A name may begin with an underscore, as
// _app.tsx and __init__.py do.
func (s *statement) wrongNames(style, noun string, kinds []string) draft {
	var wrong []string
	for _, kind := range kinds {
		if noun != "file" {
			kind = "*/" + kind
		}
		wrong = append(wrong, "**/[A-Z]"+kind, "**/[a-z]*"+wrongCase[style]+kind)
	}
	selector := change.Selector{Paths: patternsOf(wrong), Except: patternsOf(s.repo.Vendored), Status: []change.Status{change.Added}}
	return forbid(style+" case "+noun+" names", selector)
}

// testNames forbids the other ways in which a language's tests are named.
func (s *statement) testNames(right []string) []draft {
	if len(right) != 1 || !strings.Contains(right[0], "*") || strings.Contains(right[0], "/") {
		return nil
	}
	extension := path.Ext(right[0])
	wrong := slices.DeleteFunc([]string{"test_*", "*_test", "*.test", "*.spec"}, func(form string) bool { return form+extension == right[0] })
	for i := range wrong {
		wrong[i] += extension
	}
	if slices.ContainsFunc(wrong, isMalformed) {
		return nil
	}
	except := slices.Concat(right, []string{"*helper*", "*util*"}, s.repo.Vendored)
	selector := change.Selector{Paths: patternsOf(wrong), Except: patternsOf(except), Status: []change.Status{change.Added}}
	return []draft{forbid("test file names", selector)}
}

var suffix = cue(`^\*?((?:\.\w+)+)$`)

// fileKinds drafts "Use `app.yaml`, not `app.ini`" and "Write docs in `site/`, not `docs/`".
func fileKinds(s *statement) (drafts []draft) {
	for _, b := range s.bans {
		if !b.isChoice || b.verbs != "" || len(b.objects) != 1 || !pathObject().MatchString(b.objects[0]) {
			continue
		}
		spans := s.spansIn(s.marked)
		right, wrong := spans[0], s.spansIn(b.objects[0])[0]
		rightPaths := s.repo.resolve(s.file.Folder, right)
		if right == wrong || rightPaths == nil || !s.repo.tracksAny(rightPaths) {
			continue
		}
		var patterns []string
		switch ending := suffix().FindStringSubmatch(wrong); {
		case ending != nil && suffix().MatchString(right) && !s.says(aboutImport):
			patterns = s.withEnding(b.paths, ending[1])
		case ending != nil && !s.says(aboutImport) && path.Ext(right) != "":
			patterns = []string{change.QuotePattern(strings.TrimSuffix(path.Base(right), path.Ext(right))) + ending[1]}
		case strings.HasSuffix(wrong, "/") && strings.HasSuffix(right, "/") && s.says(placing):
			patterns = s.pathsIn(b.objects[0])
		}
		if patterns = slices.DeleteFunc(patterns, isMalformed); len(patterns) > 0 {
			selector := change.Selector{Paths: patternsOf(patterns), Except: patternsOf(rightPaths), Status: []change.Status{change.Added}}
			drafts = append(drafts, forbid("no new "+patterns[0], selector))
		}
	}
	return drafts
}

var placing = cue(`\b(?:write|put|place|go|goes|live|lives|belongs?|create|add)\b`)

// withEnding returns patterns for the files with an ending, among the tests if the sentence is about those.
func (s *statement) withEnding(where []string, ending string) []string {
	if strings.Count(ending, ".") == 1 && (where != nil || s.says(mentionsTests)) {
		return []string{"*.{test,spec}" + ending}
	}
	return []string{"*" + ending}
}

var mentionsTests = cue(`\btests?\b`)
