package recipe

import (
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
)

var (
	caseOfNames = cue(`\b(kebab|snake)[-_ ]?case\b`)
	namesOfAll  = cue(`^(?:(?:always )?use )?(?:lowercase )?\w+[-_ ]?case (?:for )?(?:all )?(?:new )?(?:file ?names|files|` +
		`file naming)(?:$| and | like )|` +
		`^(?:all )?(?:file ?names|files|file naming|name files)(?: (?:must|should|be|are|use|in|with|using|named|like|` +
		`lowercase))*:? ?\w+[-_ ]?case(?:$| like )`)
	namesTests = cue(`\b(?:name (?:test )?files|test files(?: (?:must|should|are|be))* (?:named|end (?:in|with)|use)|` +
		`name tests) (?:with |as |the )?(SPAN)` +
		`(?:$|[ .,](?:and|suffix)|\.)`)
	wrongCase = map[string]string{"kebab": `[A-Z_]`, "snake": `[A-Z\-]`}
)

// fileNames drafts "File names are kebab-case" and "Name test files `*_test.rb`".
func fileNames(s *statement) []draft {
	where, ok := s.inheritedScope()
	if !ok || s.says(hedge) {
		return nil
	}
	if found := namesTests().FindStringSubmatch(s.marked); found != nil {
		return s.testNames(s.pathsIn(found[1]))
	}
	style := caseOfNames().FindAllStringSubmatch(s.marked, -1)
	whole := aside().ReplaceAllString(strings.Join(s.clauses, " "), "")
	if len(style) != 1 || !namesOfAll().MatchString(whole) && !slices.ContainsFunc(s.clauses, namesOfAll().MatchString) {
		return nil
	}
	name, kinds := strings.ToLower(style[0][1]), where.files
	if kinds == nil {
		kinds = s.repo.mainFiles
	}
	var wrong []string
	for _, kind := range kinds { // a name may begin with an underscore, as _app.tsx and __init__.py do
		wrong = append(wrong, "[A-Z]"+kind, "[a-z]*"+wrongCase[name]+kind)
	}
	selector := change.Selector{Paths: patternsOf(wrong), Except: patternsOf(s.repo.Vendored), Status: []change.Status{change.Added}}
	if wrong == nil || where.paths != nil {
		return nil
	}
	return []draft{forbid(name+" case files", selector)}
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

var besideSource = cue(`\bco-?locate (?:unit )?tests\b|\btest(?:s| files)(?: \w+){0,3} (?:co-?located|next to|alongside|` +
	`beside) (?:with )?` +
	`(?:the |their )?(?:source|code|implementation|files?)`)

// colocatedTests drafts "Tests live next to their source", where the repository has no folder for tests to say otherwise.
func colocatedTests(s *statement) []draft {
	const folders = "{__tests__,test,tests}/"
	if !s.says(besideSource) || s.says(hedge) || s.says(exception) || s.repo.has(folders) || !s.repo.has(javaScript) {
		return nil
	}
	selector := change.Selector{Paths: change.MustPatterns("**/" + folders + "**/" + javaScript), Status: []change.Status{change.Added}}
	return []draft{forbid("tests beside source", selector)}
}
