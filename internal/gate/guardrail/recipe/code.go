package recipe

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
)

var (
	codeVerb = cue(`^$|us(?:e|ing)|add|introduc|call|import|writ|leav|include|put|rely|reach|depend|throw|raise|declare|define|have|` +
		`contain|hard|cast|access|commit`)
	// plainObject matches spans with only such words around them as say what kind of thing they are.
	plainObject = cue(`^(?:(?:the|an?|any|new|raw|bare|plain|direct|native|global|legacy|old|deprecated|built-?in|standard|stdlib|explicit|` +
		`manual|specific|\w+'s|no|typescript|directive|keyword|function|method|macro) )*(?:SPAN ?)+(?: (?:types?|keywords?|operators?|` +
		`comments?|functions?|methods?|calls?|statements?|macros?|` +
		`annotations?|decorators?|attributes?|directives?|class(?:es)?|packages?|modules?|librar(?:y|ies)|crates?|hooks?|helpers?|apis?|syntax|` +
		`assertions?|casts?|imports?|loops?|blocks?|tags?|elements?|components?|pragmas?|suppressions?|literals?|chains?|etc))*(?: like .*)?$`)
	// exemplified matches a class of things with an example of it.
	exemplified  = cue(`^(?:[\w-]+ ){1,4}like SPAN(?: etc)?$`)
	illustration = cue(`\bsomething\b|\bthis (?:over|instead of|rather than)\b`)
	isPackage    = lazy.Regexp(`^@[\w.-]*/|^[\w-]+\.\w+/\w|^node:|^[\w-]+/[\w/-]+$`)
	aboutImport  = cue(`\b(?:import(?:s|ing)?|depend on|packages?|librar(?:y|ies))\b`)
	// aboutWork matches the headings under which a plain word is likely to be a command or a branch.
	aboutWork = cue(`\b(?:commands?|git|branch\w*|workflow|tools?|tooling|setup|environment|releas\w+|package manage\w+|commits?|` +
		`pull requests?)\b`)
	plainWord = lazy.Regexp(`^[a-z][a-z-]*$`)
)

// bannedCode drafts "Never use `x`", "No emoji" and "Use `y` instead of `x`".
func bannedCode(s *statement) (drafts []draft) {
	for _, b := range s.bans {
		if b.verbs == "mock" {
			drafts = append(drafts, s.bannedMocks(b)...)
		}
		if !codeVerb().MatchString(b.verbs) || b.inMessages && !b.inFiles || isOfAnotherVerb(b) {
			continue
		}
		var spans []string
		for _, object := range b.objects {
			found, isThing := s.bannedThings(b, object)
			drafts = append(drafts, found...)
			switch library := libraries[strings.ToLower(object)]; {
			case isThing:
			case library != "":
				drafts = append(drafts, s.forbidLines("no "+object, b.scope, importOf(library), "")...)
			case plainObject().MatchString(object):
				own, _, _ := strings.Cut(object, " like ")
				spans = append(spans, s.spansIn(own)...)
			case exemplified().MatchString(object) && !taste().MatchString(object) && !s.says(illustration) && !conduct().MatchString(object):
				spans = append(spans, s.spansIn(object)...)
			}
		}
		drafts = append(drafts, s.bannedSpans(b, spans)...)
	}
	return drafts
}

var leadingWords = lazy.Regexp(`^\w+ \w`)

// isOfAnotherVerb reports whether a ban is like "Never run the linter, `a` or `b`", whose verb is about conduct.
func isOfAnotherVerb(b ban) bool {
	return b.verbs == "" && !b.isChoice && len(b.objects) > 1 &&
		leadingWords().MatchString(b.objects[0]) && conduct().MatchString(b.objects[0])
}

// bannedMocks drafts "Do not mock `x`".
func (s *statement) bannedMocks(b ban) (drafts []draft) {
	for _, object := range b.objects {
		if plainObject().MatchString(object) {
			name := s.spansIn(object)[0]
			drafts = append(drafts, s.forbidLines("no mock of "+name, b.scope, `\b(?:mock|patch)\(\s*["']`+regexp.QuoteMeta(name)+`["']`, "")...)
		}
	}
	return drafts
}

// bannedThings looks an object up among the things.
func (s *statement) bannedThings(b ban, object string) (drafts []draft, isThing bool) {
	for _, t := range things {
		if t.name().MatchString(s.unmark(object, "")) && (t.files == "" || s.repo.has(t.files)) {
			drafts, isThing = append(drafts, s.forbidThing(t, b.scope)...), true
		}
	}
	return drafts, isThing
}

func (s *statement) forbidThing(t thing, where scope) []draft {
	switch {
	case t.inProse:
		where.except = slices.Concat(where.except, []string{s.filePattern()})
		selector, ok := s.selector(where)
		if selector.Adds = expression(t.adds); !ok {
			return nil
		}
		return []draft{forbid("no "+t.id, selector)}
	case t.files != "":
		where.files = s.repo.intersect(where.files, []string{t.files})
		if where.files == nil {
			return nil
		}
	}
	if t.inText {
		return s.forbidLines("no "+t.id, where, t.adds, "")
	}
	return s.forbidLines("no "+t.id, where, t.adds, change.InCode)
}

// bannedSpans returns one draft for the spans that are code, and one for those that stand in comments or strings.
func (s *statement) bannedSpans(b ban, spans []string) (drafts []draft) {
	if slices.ContainsFunc(spans, isCommand) || strings.Contains(b.verbs, "commit") && slices.ContainsFunc(spans, plainWord().MatchString) {
		return nil
	}
	allowed := s.allowedSpans()
	for _, region := range []change.Region{change.InCode, ""} {
		var names, exprs []string
		for _, span := range spans {
			expr, in, ok := s.readSpan(span, allowed)
			if ok && in == region {
				names, exprs = append(names, span), append(exprs, expr)
			}
		}
		if exprs != nil {
			drafts = append(drafts, s.forbidLines("no "+names[0], b.scope, strings.Join(exprs, "|"), region)...)
		}
	}
	return drafts
}

func (s *statement) readSpan(span string, allowed []string) (expr string, in change.Region, ok bool) {
	isPath := s.repo.resolve(s.file.Folder, span) != nil
	switch {
	case isPackage().MatchString(span) && !isPath, plainWord().MatchString(span) && s.says(aboutImport):
		expr = importOf(span)
		return expr, "", !slices.ContainsFunc(allowed, func(other string) bool { return strings.HasPrefix(other, span+"/") })
	case isPath && strings.ContainsAny(span, "./*") && !s.isMethod(span), plainWord().MatchString(span) && s.isUnderWork():
		return "", "", false
	}
	if expr, ok = expressionFor(span, allowed); notCode().MatchString(filledIn().ReplaceAllString(span, "$2")) {
		return expr, "", ok
	}
	return expr, change.InCode, ok
}

// isMethod tells ".then" from a file's suffix.
func (s *statement) isMethod(span string) bool {
	return span[0] == '.' && !s.repo.has("*"+change.QuotePattern(span)) && !strings.HasPrefix(span, ".env") && !strings.Contains(span, "/") &&
		!dataFile().MatchString(span)
}

func (s *statement) isUnderWork() bool {
	return s.Headings != nil && aboutWork().MatchString(s.Headings[0]) || s.says(conduct)
}

// allowedSpans returns the item's spans that stand in what it says to use.
func (s *statement) allowedSpans() []string {
	var banned []string
	for _, b := range s.bans {
		banned = append(banned, s.spansIn(strings.Join(b.objects, " "))...)
	}
	return slices.DeleteFunc(report.Names(s.remedy()), func(span string) bool { return slices.Contains(banned, span) })
}

// forbidLines forbids new lines of source files that match.
func (s *statement) forbidLines(name string, where scope, adds string, in change.Region) []draft {
	var kinds []string
	if in != change.InCode && where.files == nil { // documents quote what they ban
		kinds = s.repo.sourceFiles
	}
	selector, ok := s.selector(where, kinds...)
	if !ok {
		return nil
	}
	selector.Adds, selector.In = expression(adds), in
	return []draft{forbid(name, selector)}
}

func forbid(name string, selector change.Selector) draft {
	return draft{name: name, Check: guardrail.Check{Forbid: &guardrail.Forbid{Selector: selector}}}
}

// filePattern returns a pattern for the instruction file, which quotes what it bans.
func (s *statement) filePattern() string {
	if pattern := anchored(s.file.Path); !isMalformed(pattern) {
		return pattern
	}
	return paths.Instructions[0]
}
