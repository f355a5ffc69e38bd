package recipe

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/paths"
)

var (
	// whenThen captures the two ends of "When you change `a`, update `b`".
	whenThen = cue(`^(?:.{0,20}: )?(?:when(?:ever)?|after|if|any ?time) (?:you )?((?:add|chang|modif|edit|updat|touch|creat)\w*\b.*?), ` +
		`(?:you |must |should |always |also |please |be sure to |make sure to |remember to |` +
		`then )*((?:update|add|regenerate|create|bump|keep)\b.*)`)
	changesNeed = cue(`^(?:any |all )?(changes to .*?) (?:(?:must|should|also) )*(?:needs?|requires?|` +
		`be (?:reflected|mirrored|accompanied))\b(.*)`)
	// trigger matches a change to whole files. Any other word may single out some changes.
	trigger = cue(`^(?:(?:\w+ing|add|change|modify|edit|update|touch|create|changes to|or|and|an?|any|the|new|files?|anything|code|in|` +
		`under|to|` +
		`schemas?|models?|types?|routes?|(?:api )?endpoints?|SPAN)(?:,? |$))+$`)
	addsOnly = cue(`^(?:add|creat)\w* (?:an? |new |any )`)
)

// companions drafts "When you change `api/routes/`, update `api/schema.yml`".
func companions(s *statement) []draft {
	ends := whenThen().FindStringSubmatch(aside().ReplaceAllString(s.marked, ""))
	if ends == nil {
		ends = changesNeed().FindStringSubmatch(s.marked)
	}
	if ends == nil || s.says(hedge) || denial().MatchString(ends[2]) || exception().MatchString(ends[2]) || !trigger().MatchString(ends[1]) {
		return nil
	}
	r := &guardrail.Require{When: change.Selector{Paths: patternsOf(s.pathsIn(ends[1]))}}
	if addsOnly().MatchString(ends[1]) {
		if r.When.Status = []change.Status{change.Added}; !slices.ContainsFunc(s.pathsIn(ends[1]), isManyFiles) {
			return nil // what is added to one file is not known
		}
	}
	for _, mark := range ends[2] {
		if demanded := s.pathsIn(string(mark)); demanded != nil && !isCommand(s.spansIn(string(mark))[0]) && s.repo.tracksAny(demanded) {
			r.Then = append(r.Then, change.Selector{Paths: patternsOf(demanded)})
		}
	}
	if r.When.Paths == nil || r.Then == nil || len(r.Then) > 1 && strings.Contains(ends[2], " or ") {
		return nil
	}
	return []draft{{name: r.Then[0].Paths[0].String() + " follows", Check: guardrail.Check{Require: r}}}
}

func isManyFiles(pattern string) bool {
	return strings.HasSuffix(pattern, "/") || strings.Contains(pattern, "*")
}

// routineTitles exempt the changes that users do not notice.
func routineTitles() []guardrail.Condition {
	return []guardrail.Condition{{Title: expression(`(?i)^(?:docs?|chore|refactor|ci|build|style|tests?|revert|release|bump)\b`)}}
}

var (
	needsChangeset = cue(`\b(?:add|create|include|needs?|requires?|have|generate|write)(?: an?| the)? changesets?\b|` +
		`\bchangesets? (?:is|are) (?:required|mandatory)`)
	needsChangelog = cue(`\b(?:(?:add|include|needs?|requires?|write)\b[\w ]{0,20}? (?:changelog entry|entry (?:to|in) (?:the )?changelog)|` +
		`update (?:the )?changelog)`)
	forAChange = cue(`\b(?:changes?|features?|fix(?:es)?|prs?|pull requests?|behaviou?r)\b`)
	// waiving matches the words that make a sentence a permission or a question.
	waiving = cue(`\b(?:NEVER|no|not|skip|whether|only if)\b|n't\b`)
)

// releaseNotes drafts "Add a changeset" and "Update the changelog for every fix".
func releaseNotes(s *statement) []draft {
	for _, clause := range s.clauses {
		plain := s.unmark(aside().ReplaceAllString(clause, ""), "")
		if waiving().MatchString(plain) || hedge().MatchString(plain) || !forAChange().MatchString(plain) && !s.InList {
			continue
		}
		var name, note string
		var status []change.Status
		switch {
		case needsChangeset().MatchString(plain) && s.repo.entries[".changeset/"]:
			name, note, status = "changeset", ".changeset/*.md", []change.Status{change.Added}
		case needsChangelog().MatchString(plain) && s.repo.entries["CHANGELOG.md"] && forAChange().MatchString(plain):
			name, note = "changelog entry", "CHANGELOG.md"
		default:
			continue
		}
		where := scope{paths: slices.DeleteFunc(s.pathsIn(clause), func(p string) bool { return changeNotes().MatchString(p) })}
		if len(where.paths) == 0 {
			where.paths = nil
		}
		where.except = slices.Concat(s.repo.Tests, s.repo.Untested)
		when, ok := s.selector(where, s.repo.mainFiles...)
		if ok {
			require := &guardrail.Require{When: when, Then: []change.Selector{{Paths: change.MustPatterns(note), Status: status}}}
			return []draft{{name: name + " required", Check: guardrail.Check{Require: require}, unless: routineTitles()}}
		}
	}
	return nil
}

var changeNotes = cue(`changeset|changelog`)

const (
	someChanges = `(?:features?|fix(?:es)?|bug ?fix(?:es)?|bugs?|changes?|functionality|behaviou?rs?|code|prs?|pull requests?|contributions?)`
	someTests   = `(?:(?:an?|corresponding|accompanying|appropriate|new|focused|unit|integration|regression|automated|comprehensive|or|` +
		`and|/)[ /]?)*` +
		`(?:tests?|test cases?|(?:test )?coverage)`
)

var needsTests = cue(`\b(?:add|write|include|update)(?:(?: or | and |/)update)? ` + someTests + ` (?:for|with|covering|to cover|` +
	`alongside|when adding)` +
	`(?: (?:all|any|every|each|an?|your|the|new|changed|or|and|code|bug))* ` + someChanges + `\b|` +
	`\b` + someChanges + `(?: (?:must|should|always|also))* (?:includes?|needs?|requires?|ha(?:ve|s)|comes? with|ships? with|` +
	`be (?:accompanied|covered) by) ` +
	someTests + `\b|\btests? (?:is|are) (?:required|mandatory) for\b|` +
	`^for (?:a|every|each|any) (?:bug|feature)[\w ]*, (?:add|write) ` + someTests +
	`|^(?:if|when) (?:you're |you are )?(?:fixing an? bug|adding an? (?:new )?feature), (?:always |please )?(?:add|write|` +
	`include) ` + someTests)

// requiredTests drafts "Fixes and features come with a test".
func requiredTests(s *statement) []draft {
	demands := func(clause string) bool { return needsTests().MatchString(clause) && !waiving().MatchString(clause) }
	if !slices.ContainsFunc(s.clauses, demands) || s.says(hedge) || !slices.Contains(s.repo.Sources, s.repo.mainFiles[0]) {
		return nil
	}
	return []draft{{name: "tests required", Check: guardrail.Check{Require: TestsRequired(s.repo.Layout)}, unless: routineTitles()}}
}

// TestsRequired returns the check that source changes come with new lines of tests.
func TestsRequired(l paths.Layout) *guardrail.Require {
	return &guardrail.Require{
		When: change.Selector{
			Paths: patternsOf(l.Sources), Except: patternsOf(slices.Concat(l.Tests, l.Vendored, l.Untested)),
			Status: []change.Status{change.Added, change.Modified},
		},
		Then: []change.Selector{{Paths: patternsOf(l.Tests), Adds: expression(`\S`)}},
	}
}
