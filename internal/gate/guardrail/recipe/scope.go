package recipe

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
)

// A scope is where a rule holds. The zero value is everywhere.
type scope struct {
	paths, except []string
	// files are patterns of a language or another kind of file. They narrow paths.
	files []string
	// inMessages says that the rule is about commits or pull requests, and inFiles that it is about files too.
	inMessages, inFiles bool
}

var (
	// filler matches the words after a ban that change nothing.
	filler = cue(`^[ ,]*(?:directly|manually|by hand|yourself|anywhere(?: else)?|everywhere|ever|at all|again|either|like SPANS|etc|` +
		`(?:in)?to (?:git|version control|source control|the repo(?:sitory)?)|under any circumstances|for any reason|except for experiment\w+|` +
		`for (?:logging|debugging|debug output|output|type \w+|types|typing|configuration|error handling|new code|anything)|` +
		`as (?:a )?types?|(?:with|like|via) SPANS)(?:\b|$)`)
	// comment matches the start of a reason or a remedy, which runs to the end of the clause.
	comment = cue(`^[ ,]*(?:because|since|as (?:it|they|this|these)|so|which|to (?:avoid|prevent|keep|ensure|silence|suppress|bypass)|` +
		`(?:and )?(?:use|prefer|always)|it|they|this|even|run|regenerate|edit)\b`)
	placeStart = cue(`^[ ,]*(?:(in|inside|within|under|into|to|for|from|across|throughout|when writing)|` +
		`(outside(?: of)?|except(?: in| for| inside)?|excluding|other than)) `)
	placeEnd = cue(` (?:outside|except|excluding|because|since|as|so|which|to|directly|manually|by hand|for)\b|,? (?:and )?(?:use|prefer)\b|` +
		`, (?:it|they|even)\b`)
	placeNoise = cue(`\b(?:the|a|an|any|all|our|this|new|in|under|files?|code|folders?|director(?:y|ies)|packages?|modules?|crates?)\b`)

	anyPlace = cue(`^(?:|repo|repository|project|codebase|monorepo|general|features|comments?|logs?|log messages|strings|output|` +
		`anywhere else)$`)
	testPlace    = cue(`^(?:(?:unit|integration|e2e) )?(?:tests?|specs?|(?:parallel )?subtests|testing|test cases|test suites?)$`)
	productPlace = cue(`^(?:production|prod|library|application|app|non-test|runtime|shipped|committed|source)(?: paths?)?$`)
	prosePlace   = cue(`^(?:docs|documentation|markdown|readmes?|prose)$`)
	messagePlace = cue(`^(?:(?:git )?commits?|(?:prs?|pull requests?)|issues|(?:commit|pr|pull request) \w+|titles?|descriptions?|bodies)$`)
)

// narrow applies phrases such as "in tests" and "outside `lib/`" to a scope. If one is of another kind, it changes nothing and fails.
func (s *statement) narrow(to *scope, text string) bool {
	narrowed := *to
	for strings.Trim(text, " ,") != "" && !comment().MatchString(text) {
		if found := filler().FindString(text); found != "" {
			text = text[len(found):]
			continue
		}
		start := placeStart().FindStringSubmatch(text)
		if start == nil {
			return false
		}
		places, rest := text[len(start[0]):], ""
		if at := placeEnd().FindStringIndex(places); at != nil {
			places, rest = places[:at[0]], places[at[0]:]
		}
		if text = rest; !s.addPlaces(&narrowed, listComma().Split(places, -1), start[2] != "") {
			return false
		}
	}
	*to = narrowed
	return true
}

// addPlaces narrows a scope to any of the places, or to all but them.
func (s *statement) addPlaces(to *scope, places []string, outside bool) bool {
	var named scope
	everywhere, known := false, 0
	for _, place := range places {
		place = strings.Join(strings.Fields(placeNoise().ReplaceAllString(place, "")), " ")
		patterns, language := s.pathsIn(place), languageNamed(place)
		switch known++; {
		case patterns != nil && len([]rune(place)) == 1:
			named.paths = append(named.paths, patterns...)
		case testPlace().MatchString(place) && s.repo.Tests != nil:
			named.paths = append(named.paths, s.repo.Tests...)
		case outside:
			return false
		case messagePlace().MatchString(place):
			named.inMessages = true
		case prosePlace().MatchString(place):
			named.files = append(named.files, proseFiles)
		case language != nil:
			named.files = append(named.files, language...)
		case productPlace().MatchString(place):
			named.except, everywhere = slices.Concat(s.repo.Tests, s.repo.Untested), true
		case anyPlace().MatchString(place):
			everywhere = true
		default:
			known--
		}
	}
	switch {
	case known == 0:
		return false
	case outside:
		to.except = slices.Concat(to.except, named.paths)
		return true
	case !everywhere && named.paths != nil:
		to.paths = named.paths
	case !everywhere && named.files != nil:
		to.files = named.files
	case len(places) == 1:
		to.except = slices.Concat(to.except, named.except)
	}
	to.inMessages, to.inFiles = named.inMessages, everywhere || named.paths != nil || named.files != nil
	return true
}

var (
	aboutTests = cue(`^(?:\w+ )?(?:tests?|testing)(?: (?:guidelines|conventions|rules|patterns|practices|best practices|style|` +
		`standards))?\W*$`)
	// aboutCoverage matches a part of the rules on tests that is about the code under test.
	aboutCoverage = cue(`^(?:test |code )?coverage\W*$`)
	// conditional matches a lead-in that may confine its list to some occasions, and generic those that do not.
	conditional = cue(`^(?:when|if|while|before|after|during)\b`)
	generic     = cue(`\b(?:(?:writing|editing|changing|modifying|generating|reviewing)(?: \w+)? (?:code|tests)|making changes|contributing|` +
		`(?:in|on|with) (?:this|the) (?:repo\w*|project|codebase)|(?:committing|submitting|opening|creating a (?:pr|pull|commit)).*)\W*$`)
)

// inheritedScope returns the scope that the file, the headings, the lead-in and the item's own label give. It fails under a lead-in
// that is a condition.
func (s *statement) inheritedScope() (where scope, ok bool) {
	if s.file.Folder != "" {
		where.paths = []string{"/" + change.QuotePattern(s.file.Folder) + "/"}
	}
	if globs := slices.DeleteFunc(slices.Clone(s.file.Globs), isMalformed); len(globs) > 0 {
		where.paths = globs
	}
	titles := slices.Concat([]string{s.Intro}, s.Headings)
	if first := s.statements[0].clauses; len(first) > 1 && len(first[0]) < maxLabel {
		titles = slices.Insert(titles, 0, first[0])
	}
	for _, title := range slices.Backward(titles) {
		if aboutTests().MatchString(title) && s.repo.Tests != nil && !slices.ContainsFunc(titles, aboutCoverage().MatchString) {
			where.paths = s.repo.Tests
		}
		if language := languageNamed(languageTitle().ReplaceAllString(title, "")); language != nil && s.repo.has(language...) {
			where.files = language
		}
	}
	if subject := s.subjectPaths(); subject != nil {
		where.paths = subject
	}
	return where, !conditional().MatchString(s.Intro) || generic().MatchString(s.Intro)
}

const maxLabel = 40 // bytes

var (
	languageTitle = cue(`\W*\b(?:code|style|conventions?|guidelines|rules|standards|specifics?|best practices|backend|frontend)\b\W*|:`)
	pathSubject   = cue(`^(?:(?:files|everything|anything|code) (?:in|under) |the )?(SPANS)(?: (?:files?|folders?|director(?:y|ies)))?` +
		`(?:$| (?:is|are|contains?|holds?)\b| \()`)
)

// subjectPaths returns the paths with which the item opens, since it is then about them.
func (s *statement) subjectPaths() []string {
	if subject := pathSubject().FindStringSubmatch(s.statements[0].clauses[0]); subject != nil {
		return s.pathsIn(subject[1])
	}
	return nil
}

// selector returns the scope as a selector, confined to files of these kinds if any are given. It fails if the repository has none.
func (s *statement) selector(where scope, kinds ...string) (change.Selector, bool) {
	patterns := where.paths
	for _, files := range [][]string{where.files, kinds} {
		if files != nil {
			if patterns = s.repo.intersect(patterns, files); patterns == nil {
				return change.Selector{}, false
			}
		}
	}
	except := where.except
	if where.paths == nil {
		except = slices.Concat(except, s.repo.Vendored)
	}
	return change.Selector{Paths: patternsOf(patterns), Except: patternsOf(except)}, true
}

// patternsOf parses patterns that are known to be well formed, and drops repeats. No patterns give nil.
func patternsOf(sources []string) (patterns change.Patterns) {
	for i, source := range sources {
		if slices.Index(sources, source) == i {
			patterns = append(patterns, change.MustPatterns(source)...)
		}
	}
	return patterns
}

func isMalformed(pattern string) bool {
	parsed, err := change.ParsePattern(pattern)
	return err != nil || change.Patterns{parsed}.Captures() != nil
}
