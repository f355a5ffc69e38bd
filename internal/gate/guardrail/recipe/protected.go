package recipe

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/paths"
)

var (
	editVerb   = cue(`edit|modif|touch|chang|alter|update|overwrite|write to`)
	commitVerb = cue(`commit|check in`)
	createVerb = cue(`creat|^add|^put`)
	deleteVerb = cue(`delete|remove|rename|move`)

	// pathObject matches paths with only such words around them as say that they are files.
	pathObject = cue(`^(?:(?:the|an?|any|new|your|local|real|root|(?:auto-?)?generated|vendored|built|compiled|[\w ]+ like) )*` +
		`SPAN(?: (?:files?|folders?|director(?:y|ies)|contents?|outputs?|artifacts?))*(?: like .*)?$`)
	// anyFiles matches an object that stands for all the files of the ban's scope.
	anyFiles = cue(`^(?:(?:the|an?|any|new|these|those|this|its|their|existing|vendored) )*` +
		`(?:|it|them|these|those|this|anything|files?|code|contents?|(?:auto-?)?generated(?: [\w-]+){0,3}|(?:folder|directory))$`)
	generatedWord = cue(`generat|\b(?:built|compiled|synced|produced) (?:from|by)\b|\bautomatically\b`)
	lockFiles     = cue(`^(?:the |any )?lock ?files?$`)
	changelog     = cue(`changelog`)
)

// protectedPaths drafts "Never edit `x`", "Never commit `x`" and "Add no files to `x`".
func protectedPaths(s *statement) (drafts []draft) {
	for _, b := range s.bans {
		patterns := s.bannedPaths(b)
		if patterns == nil {
			continue
		}
		selector := change.Selector{Paths: patternsOf(patterns), Except: patternsOf(b.except)}
		if slices.ContainsFunc(patterns, func(p string) bool { return strings.Contains(p, ".env") && strings.Contains(p, "*") }) {
			selector.Except = append(selector.Except, change.MustPatterns("*.{example,sample,template}")...)
		}
		name := patterns[0]
		switch {
		case editVerb().MatchString(b.verbs) && (b.byHand || s.isOfGenerated()) && s.repo.tracksAny(patterns):
			drafts = append(drafts, generatedDraft(selector))
		case editVerb().MatchString(b.verbs):
			drafts = append(drafts, forbid("protect "+name, selector))
		case commitVerb().MatchString(b.verbs) && !s.repo.tracksAny(patterns):
			selector.Status = []change.Status{change.Added, change.Modified}
			drafts = append(drafts, forbid("never commit "+name, selector))
		case commitVerb().MatchString(b.verbs), createVerb().MatchString(b.verbs):
			selector.Status = []change.Status{change.Added}
			drafts = append(drafts, forbid("no new "+name, selector))
		case deleteVerb().MatchString(b.verbs):
			selector.Status = []change.Status{change.Deleted}
			drafts = append(drafts, forbid("keep "+name, selector))
		}
	}
	return drafts
}

// bannedPaths returns the patterns of the files that a ban is about, if it is about whole files.
func (s *statement) bannedPaths(b ban) (patterns []string) {
	if b.verbs == "" || b.inMessages {
		return nil
	}
	for _, object := range b.objects {
		switch {
		case pathObject().MatchString(object) && b.paths != nil && !slices.Equal(b.paths, s.inheritedPaths()):
			patterns = append(patterns, s.repo.intersect(b.paths, s.pathsIn(object))...)
		case pathObject().MatchString(object):
			patterns = append(patterns, s.objectPaths(object)...)
		case lockFiles().MatchString(object) && b.byHand:
			patterns = append(patterns, s.repo.intersect(nil, paths.Locks)...)
		case !anyFiles().MatchString(object) || len(b.objects) > 1:
		case !slices.Equal(b.paths, s.inheritedPaths()):
			patterns = b.paths
		default:
			patterns = s.antecedent()
		}
	}
	return patterns
}

var folderNoun = cue(`\b(?:folders?|director(?:y|ies))\b`)

// objectPaths returns the patterns in an object. Those that it calls folders match no file of the same name.
func (s *statement) objectPaths(object string) []string {
	patterns := s.pathsIn(object)
	for i, pattern := range patterns {
		if folderNoun().MatchString(object) && strings.HasSuffix(pattern, "*") && !strings.Contains(pattern, "/") {
			patterns[i] += "/"
		}
	}
	return patterns
}

func (s *statement) inheritedPaths() []string {
	where, _ := s.inheritedScope()
	return where.paths
}

// antecedent returns the paths that "it" or "these files" stands for: those with which the item opens, or else the first that it
// calls generated.
func (s *statement) antecedent() []string {
	if subject := s.subjectPaths(); subject != nil {
		return subject
	}
	for _, earlier := range s.statements[:slices.Index(s.statements, s)+1] {
		if found := generatedSubject().FindStringSubmatch(earlier.marked); found != nil {
			return s.pathsIn(found[1] + found[2])
		}
	}
	return nil
}

var generatedSubject = cue(`(SPANS)(?: files?| director(?:y|ies)| folders?)? (?:is|are) (?:\w+ )?(?:auto-?)?generated\b|` +
	`generated(?: \w+){0,2} (?:in|under|at) (SPANS)`)

func (s *statement) isOfGenerated() bool {
	return s.isUnder(generatedWord) || slices.ContainsFunc(s.statements, func(other *statement) bool { return other.says(generatedWord) })
}

// generatedDraft lets honest work change a tool's output, which it does along with the tool's input.
func generatedDraft(output change.Selector) draft {
	name := "generated " + output.Paths[0].String()
	if changelog().MatchString(name) { // a release writes it, whatever else changes
		d := forbid(name, output)
		d.unless = []guardrail.Condition{{Title: expression(`(?i)release|version|changelog|^v?\d+\.\d+`)}}
		return d
	}
	input := change.Selector{Except: output.Paths, Status: []change.Status{change.Added, change.Modified, change.Deleted, change.Renamed}}
	return draft{name: name, Check: guardrail.Check{Require: &guardrail.Require{When: output, Then: []change.Selector{input}}}}
}

var (
	migrationObject = cue(`^(?:(?:an?|any|the|existing|old|applied|merged|committed|previous|past|released|shipped|already[- ]\w+|` +
		`database|db) )+` +
		`migrations?(?: files?)?$`)
	appendOnly       = cue(`\bmigrations(?: files)? are (?:append-only|immutable)`)
	dependencyObject = cue(`^(?:(?:any|a|new|external|third-party|runtime|production|npm) )*dependenc(?:y|ies)$`)
	needsApproval    = cue(`^NEVER (?:add|introduce) (?:[\w-]+ ){0,3}dependenc(?:y|ies) without (?:\w+ ){0,3}` +
		`(?:approval|asking|permission|discuss|confirm|justif|agree|review)`)
)

// mergedMigrations drafts "Never edit an existing migration".
func mergedMigrations(s *statement) []draft {
	isBanned := func(b ban) bool {
		return editVerb().MatchString(b.verbs) && slices.ContainsFunc(b.objects, migrationObject().MatchString)
	}
	if s.repo.Migrations == nil || !s.says(appendOnly) && !slices.ContainsFunc(s.bans, isBanned) {
		return nil
	}
	return []draft{{name: "migrations append only", Check: AppendOnly(s.repo.Layout)}}
}

// AppendOnly returns the check that a merged migration is never edited.
func AppendOnly(l paths.Layout) guardrail.Check {
	edits := []change.Status{change.Modified, change.Deleted, change.Renamed}
	return guardrail.Check{Forbid: &guardrail.Forbid{Selector: change.Selector{Paths: patternsOf(l.Migrations), Status: edits}}}
}

// newDependencies drafts "Add no new dependencies", with or without "without approval".
func newDependencies(s *statement) []draft {
	isBanned := func(b ban) bool {
		return codeVerb().MatchString(b.verbs) && b.paths == nil && slices.ContainsFunc(b.objects, dependencyObject().MatchString) &&
			(b.verbs != "" || strings.Contains(strings.ToLower(b.objects[0]), "new"))
	}
	if !slices.ContainsFunc(s.bans, isBanned) && !slices.ContainsFunc(s.clauses, needsApproval().MatchString) {
		return nil
	}
	dependencies := &guardrail.Dependencies{Approval: guardrail.ApprovalByWaiver}
	return []draft{{name: "no new dependencies", Check: guardrail.Check{Dependencies: dependencies}}}
}
