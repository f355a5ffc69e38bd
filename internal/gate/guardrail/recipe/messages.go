package recipe

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
)

// Rules about commit messages are held against the title, since a squashed branch has untidy commits.

const (
	titleText   guardrail.TextSource = "title"
	commitsText guardrail.TextSource = "commits"

	titlePrefix = `^[a-z]+(?:\([^)]*\))?!?: `
)

func demand(name string, in guardrail.TextSource, expr string) draft {
	return draft{name: name, Check: guardrail.Check{Text: &guardrail.Text{In: in, MustMatch: expression(expr)}}}
}

func refuse(name string, in guardrail.TextSource, expr string) draft {
	return draft{name: name, Check: guardrail.Check{Text: &guardrail.Text{In: in, MustNotMatch: expression(expr)}}}
}

var (
	aboutMessages = cue(`\b(?:commits?|committing|prs?|pull requests?|titles?)\b`)
	conventional  = cue(`\b(?:conventional|semantic)[- ]?(?:commits?|(?:pr )?titles?)|<?type>?\(<?scope>?\)!?\]?: `)
	adopts        = cue(`\b(?:use|uses|using|follow|follows|following|must|should|enforces?|requires?|write|adhere|format|style)\b|` +
		`^(?:[\w ]+: )?(?:conventional|semantic)`)
	rejects = cue(`\b(?:NEVER|no|not|avoid)(?: use| using| add)? (?:conventional|semantic)`)
)

// conventionalTitles drafts "Use Conventional Commits", and its opposite. Any type is accepted, since houses add their own.
func conventionalTitles(s *statement) []draft {
	plain := s.unmark(s.marked, "")
	switch {
	case !conventional().MatchString(plain) || !s.isUnder(aboutMessages) || s.says(hedge) || s.IsHeading:
		return nil
	case rejects().MatchString(plain):
		return []draft{refuse("no conventional titles", titleText, `^(?:feat|fix|chore|docs|refactor|perf|ci|test|build|`+
			`style)(?:\([^)]*\))?!?: `)}
	case adopts().MatchString(plain):
		return []draft{demand("conventional titles", titleText, titlePrefix+`\S|^Revert "`)}
	}
	return nil
}

var (
	aboutTitle = cue(`\b(?:subjects?|summary|titles?|first line|header|description|commit messages?|commits)\b`)
	aboutBody  = cue(`\b(?:body|wrap|lines)\b`)
	maxLength  = cue(`(under|below|<|less than|fewer than|≤|<=|max(?:imum)?\.?(?: of)?|at most|within|up to|limit\w* .*?to|exceed|` +
		`more than) ?` +
		`(\d{2,3})[ -]?char|(\d{2,3})[ -]?char\w* (?:or (?:less|fewer)|max|(?:subject|title|summary)(?: line)? limit)`)
	noFullStop = cue(`\b(?:no|without(?: a)?) (?:trailing |final |ending )?(?:period|full stop|dot)\b|` +
		`NEVER end .*with a (?:period|full stop|dot)`)
	lowerStart = cue(`\blower-?case after the colon|\b(?:subject|description|summary)\b[\w ]*\b(?:be|with|in)(?: a)? lower-?case|` +
		`NEVER capitali[sz]e the (?:first|subject)`)
	upperStart = cue(`^capitali[sz]e the (?:subject|first|title)`)
	prefixList = cue(`\b(?:titles?|subjects?|messages?) (?:must|should) (?:start|begin) with\b[^.]*?(SPAN(?:,? (?:or )?SPAN)+)\W*$`)
)

// titleForm drafts rules on a title's length, letter case, prefix and full stop.
func titleForm(s *statement) (drafts []draft) {
	if !s.isUnder(aboutMessages) && !slices.ContainsFunc(s.Headings, aboutMessages().MatchString) {
		return nil
	}
	for part := range strings.SplitSeq(strings.Join(s.clauses, ", "), ", ") {
		length := maxLength().FindStringSubmatch(part)
		switch {
		case hedge().MatchString(part):
		case aboutBody().MatchString(part):
			drafts = append(drafts, bodyWidth(part)...)
		case length != nil && s.says(aboutTitle):
			limit, _ := strconv.Atoi(length[2] + length[3]) // the cue has only digits there
			drafts = append(drafts, refuse("title length", titleText, fmt.Sprintf(`^.{%d}`, limit+1)))
		case noFullStop().MatchString(part):
			drafts = append(drafts, refuse("title without full stop", titleText, `\.$`))
		case lowerStart().MatchString(part):
			drafts = append(drafts, refuse("title in lower case", titleText, titlePrefix+`[A-Z][a-z]+\b`))
		case upperStart().MatchString(part):
			drafts = append(drafts, refuse("title capitalised", titleText, `^[a-z]+ `))
		}
	}
	if list := prefixList().FindStringSubmatch(s.marked); list != nil && !conventional().MatchString(s.marked) {
		var prefixes []string
		for _, span := range s.spansIn(list[1]) {
			prefixes = append(prefixes, regexp.QuoteMeta(strings.TrimRight(span, ": ")))
		}
		drafts = append(drafts, demand("title prefix", titleText, `^(?:`+strings.Join(prefixes, "|")+`)`))
	}
	return drafts
}

var wrapsBody = cue(`\bwrap\w*\b.*\bbody (?:\w+ )?(?:at|to) (\d{2,3})\b|\bbody\b.*\bwrap\w* (?:at|to) (\d{2,3})\b`)

// bodyWidth drafts "Wrap the body at 72 characters". A line with a path or an address may be longer.
func bodyWidth(text string) []draft {
	found := wrapsBody().FindStringSubmatch(text)
	if found == nil {
		return nil
	}
	width, _ := strconv.Atoi(found[1] + found[2]) // the cue has only digits there
	return []draft{refuse("commit body width", commitsText, fmt.Sprintf(`\n[^\n/@]{%d,}$`, width+1))}
}

const assistants = `(?:claude|anthropic|copilot|cursor|codex|openai|chatgpt|gemini|devin|aider)`

var (
	forbidding = cue(`\b(?:NEVER|no|avoid|without|omit|remove|leave out)\b`)
	coAuthor   = cue(`co-?author|\b(?:ai|claude|agent|assistant|llm) attribution|\battribut\w+ .*\b(?:ai|claude|agents?)\b`)
	assistant  = cue(`\b(?:ai|yourself|agents?|assistants?|llms?|bots?|` + assistants + `)\b`)
	footer     = cue(`generated (?:with|by)\b`)
	wip        = cue(`^ "?wip"? commits`)
	testPlan   = cue(`\btest(?:ing)? (?:plan|checklist)`)
)

// bannedMessages drafts bans on trailers, footers, headings and characters in commits and pull requests.
func bannedMessages(s *statement) (drafts []draft) {
	for _, clause := range s.clauses {
		plain := s.unmark(clause, "")
		at := forbidding().FindStringIndex(plain)
		if at == nil || s.says(hedge) || removal().MatchString(plain) {
			continue
		}
		switch banned := plain[at[1]:]; {
		case coAuthor().MatchString(banned) && assistant().MatchString(s.text):
			drafts = append(drafts, refuse("no assistant as co author", commitsText, `(?i)^co-authored-by:.*\b`+assistants))
		case coAuthor().MatchString(banned):
			drafts = append(drafts, refuse("no co authors", commitsText, `(?i)^co-authored-by:`))
		}
		if footer().MatchString(plain[at[1]:]) && s.isUnder(aboutMessages) {
			drafts = append(drafts, refuse("no generated with footer", "", `(?i)^\W*generated (?:with|by) \W?`+assistants))
		}
		if wip().MatchString(plain[at[1]:]) {
			drafts = append(drafts, refuse("no wip commits", commitsText, `(?i)\Awip\b`))
		}
		if testPlan().MatchString(plain[at[1]:]) && s.isUnder(aboutMessages) {
			drafts = append(drafts, refuse("no test plan section", "", `(?i)^(?:#+ *|\*\*)test(?:ing)? (?:plan|checklist)`))
		}
	}
	for _, b := range s.bans {
		for _, t := range things {
			isBanned := func(object string) bool { return t.name().MatchString(s.unmark(object, "")) }
			if b.inMessages && t.inProse && slices.ContainsFunc(b.objects, isBanned) {
				drafts = append(drafts, refuse("no "+t.id+" in commits", commitsText, t.adds))
			}
		}
	}
	return drafts
}

var (
	removal = cue(`NEVER (?:remove|omit|drop|strip|forget)|\bwithout\b.*\breject`)
	signOff = cue(`\b(?:must|always|required?|all commits|every commit)\b.*(?:signed[- ]off|sign[- ]off)|` +
		`^sign[- ]off (?:on )?(?:your|all|every) commit|` +
		`^sign (?:your |all )?commits with git commit (?:-s|--signoff)\b`)
	linksIssue = cue(`\b(?:prs?|pull requests?)(?: \w+)? must (?:be )?(?:link|reference)\w* (?:to )?an? (?:\w+ )?issue\b`)
)

// requiredMessages drafts "Sign off every commit" and "Every pull request must link an issue".
func requiredMessages(s *statement) []draft {
	plain := s.unmark(s.marked, "")
	switch {
	case denial().MatchString(plain) || !s.isUnder(aboutMessages):
	case signOff().MatchString(plain):
		return []draft{demand("signed off", commitsText, `^Signed-off-by: `)}
	case linksIssue().MatchString(plain) && !s.says(exception):
		return []draft{demand("issue linked", "", `#\d+|/issues?/\w|\b[A-Z]{2,}-\d+`)}
	}
	return nil
}
