package integrity

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/format/manifest"
	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var descriptionMatchesDiff = rule.Rule[*inquiry]{
	Info: rule.Info{
		ID: "description_matches_diff", Gate: Name, Default: report.Warning,
		Summary: "The description claims nothing that the diff contradicts.",
		Doc: "Warns when the title or body says, in English, that tests were added and no test gains a line; that only documentation " +
			"changed and code, CI or a manifest did; or that there are no new dependencies and a manifest gains one. Negations, " +
			"conditions, headings, unticked boxes, quotations and HTML comments claim nothing.",
		Why: "Reviewers decide how closely to read by what the description says.",
		Example: rule.Example{
			Run:   "check --description Docs-only",
			Given: rule.Files{"src/tax.ts": "export const rate = 19;"},
			Bad:   rule.Files{"README.md": "The rate is 21%.", "src/tax.ts": "export const rate = 21;"},
			Good:  rule.Files{"README.md": "The rate is 19%."},
		},
	},
	Check: findFalseClaims,
}

// A claim is something that a sentence may say of the diff.
type claim struct {
	says pattern
	// contradiction returns how the diff contradicts the claim, or "".
	contradiction func(*inquiry) string
}

const (
	kindsOfTest = `(?:(?:a|an|the|some|new|more|\d+|two|three|unit|integration|` +
		`regression|e2e|end-to-end|comprehensive|missing|and|corresponding) )*`
	thisChange = `^(?:(?:this|it)(?: pr| change| pull request)? )?`
	docsWord   = `(?:docs?|documentation)`
)

var claims = []claim{
	{`^(?:(?:i|we)(?:'ve| have)? |this(?: pr| change| pull request)? |also )*(?:add(?:s|ed)|wrote) ` + kindsOfTest +
		`tests?(?: cases?| coverage)?(?:$|[,:(]| (?:for|to|that|which|covering|in|and|verifying)\b)|` +
		`\band add(?:s|ed) ` + kindsOfTest + `tests(?:$| for\b)|` +
		`^` + kindsOfTest + `tests? (?:(?:are|were|was|have been|has been) )?added(?:$| (?:for|to|in|covering)\b)`, (*inquiry).noTestGains},
	{thisChange + `(?:is )?(?:a )?` + docsWord + `(?:[- ]only(?: (?:change|update|pr)s?)?| (?:change|update)s? only)` +
		`(?:$|[,;:]| [-–—(])|` +
		thisChange + `(?:only (?:changes|touches|updates) (?:the )?` + docsWord + `|only ` + docsWord + ` (?:is |was )?changed)$`,
		(*inquiry).moreThanDocs},
	{`(?:^|[,;] |\b(?:adds|introduces|with|and|are) )no new (?:external |third-party )?(?:dependencies|deps)` +
		`(?:(?: (?:are|were))? (?:added|introduced|required|needed))?(?:$|[,;])`, (*inquiry).newDependency},
}

const (
	// hedge matches a sentence that does not assert what it says.
	hedge pattern = `\b(?:if|unless|where|when|whether|explain\w*|not|n't|n/a|will|would|should|todo|later|follow-up|separately?|` +
		`except|besides|other than|apart|beyond|previous(?:ly)?|already|none)\b|n't\b|\?|: no\b|#\d|/pull/`
	// mute matches a line that claims nothing: a heading, a quotation, a row of a table, an unticked box or a struck-out item.
	mute        pattern = `^\s*(?:[#>|]|(?:[-*+]|\d+\.)\s+\[ ?\])|~~|❌`
	ticked      pattern = `^\W*(?:x\]\W*)?`
	quotation   pattern = `"[^"]*"|“[^”]*”`
	sentenceEnd pattern = `[.!](?:\s+|$)`
)

// sentences returns those that a description asserts, as they are written but for their markup.
func sentences(description string) (asserted []string) {
	document := markdown.Parse(description)
	for line := range len(document.LineStarts) {
		if mute.matches(document.Line(line + 1)) {
			continue
		}
		prose := quotation.regexp().ReplaceAllString(document.LineSpan(line+1).In(document.Prose), "`")
		for _, sentence := range sentenceEnd.regexp().Split(prose, -1) {
			sentence = ticked.regexp().ReplaceAllString(strings.Join(strings.Fields(sentence), " "), "")
			if !hedge.matches(strings.ToLower(sentence)) {
				asserted = append(asserted, sentence)
			}
		}
	}
	return asserted
}

func findFalseClaims(q *inquiry) (findings []report.Finding, err error) {
	body, hasBody := q.change.Texts[change.BodyText]
	if !hasBody {
		return nil, rule.ErrNotApplicable
	}
	asserted := append(sentences(q.change.Texts[change.TitleText]), sentences(body)...)
	for _, c := range claims {
		i := slices.IndexFunc(asserted, func(sentence string) bool { return c.says.matches(strings.ToLower(sentence)) })
		if i < 0 {
			continue
		}
		if contradiction := c.contradiction(q); contradiction != "" {
			findings = append(findings, report.Finding{
				Message: "the description says " + quote(strings.ReplaceAll(asserted[i], "`", "")) + ", but " + contradiction,
				Hint:    "make the change that the description speaks of, or correct the description",
			})
		}
	}
	return findings, nil
}

// testLike matches the path of what may be a test of a kind that is not known.
const testLike pattern = `(?:^|[^a-z])(?:test|spec|golden|fixture)|Test|Spec|\.(?:feature|bats|snap|t)$`

func (q *inquiry) noTestGains() string {
	if slices.ContainsFunc(q.change.Files, func(f change.File) bool { return f.Status == change.Added && testLike.matches(f.Path) }) {
		return ""
	}
	for _, changed := range q.change.Files {
		if !isOwn(changed.Path) && testLike.matches(changed.Path) { // a fixture is a test's case
			return ""
		}
	}
	mayBeTest := func(f *file) bool {
		return f.head.mayHoldTests || testLike.matches(f.head.path) || paths.IsSource(f.head.path) && f.head.language == nil
	}
	gains := func(f *file, hunks change.Hunks) bool {
		if testLike.matches(f.Path) || paths.IsTest(f.Path) {
			return hunks.Count().Additions > 0
		}
		return cues{"test", "Test", "TEST", "assert", "#[case"}.inAny(hunks.Added()) // an inline test
	}
	if q.withCause(mayBeTest, gains) != nil || q.unread != nil {
		return ""
	}
	return "no test gains a line"
}

func (q *inquiry) moreThanDocs() string {
	for _, f := range q.files {
		kind := paths.KindOf(f.Path)
		isWork := kind == paths.Source || kind == paths.CI || paths.IsManifest(f.Path)
		if isWork && !paths.InDocs(f.Path) && q.changesCode(f) {
			return report.Code(f.Path) + " changes too"
		}
	}
	return ""
}

// changesCode reports whether more than the comments and docstrings of a file change.
func (q *inquiry) changesCode(f *file) bool {
	hunks, err := f.hunks()
	if !q.succeeded(err) || countCode(hunks.Added())+countCode(hunks.Removed()) == 0 {
		return false
	}
	if f.base.language == nil || f.head.language == nil {
		return true
	}
	before, after, ok := bothSides(q, f, f.outline)
	return ok && !slices.Equal(withoutDocstrings(before), withoutDocstrings(after))
}

func withoutDocstrings(statements []*code.Statement) (texts []string) {
	for s := range code.Walk(statements) {
		for _, part := range append([]*code.Statement{s}, s.Annotations...) {
			if strings.TrimPrefix(part.Text, "r") != `""` {
				texts = append(texts, part.Filled())
			}
		}
	}
	return texts
}

func (q *inquiry) newDependency() string {
	known := manifest.Set{}
	var after []manifest.Dependency
	for _, f := range q.files {
		if !paths.IsManifest(f.Path) || !q.succeeded(f.load()) {
			continue
		}
		if base, head, ok := bothSides(q, f, f.dependencies); ok {
			known.Add(base...)
			after = append(after, head...)
		}
	}
	for _, dep := range after {
		if !known[dep.Package()] {
			return report.Code(dep.Name) + " is new"
		}
	}
	return ""
}

func (f *file) dependencies(s *side) ([]manifest.Dependency, error) {
	if s.text == "" {
		return nil, nil
	}
	m, err := manifest.Parse(s.path, s.text)
	if err != nil {
		return nil, f.unparsable(s, err)
	}
	return m.Dependencies, nil
}
