package recipe

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/instructions"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A statement is a sentence, prepared for the recipes.
type statement struct {
	*passage
	text string // as it is quoted to people
	line int
	// marked is the text with a mark in the place of each span: code in backticks, or a word that is plainly code or a path.
	marked  string
	clauses []string
	bans    []ban
}

// A passage is what the statements of one item share.
type passage struct {
	instructions.Item
	file       instructions.File
	repo       *Repository
	statements []*statement
	spans      []string // by mark
}

// A span's mark is a character of Unicode's private use area, so that a cue can match it.
const (
	firstMark = '\uE000'
	lastMark  = '\uF8FF'
)

// cue compiles an expression over marked text, in any letter case. In it, SPAN is one span, SPANS a list of them, and NEVER the
// words that forbid.
func cue(expr string) func() *regexp.Regexp {
	const span = `[\x{E000}-\x{F8FF}]`
	return lazy.Regexp(`(?i)` + strings.NewReplacer(
		"SPANS", span+`(?:(?:,? (?:and|or|nor) |, | ?/ ?)`+span+`)*`,
		"SPAN", span,
		"NEVER", `(?:never(?: ever)?|(?:do|must|should|shall|may) (?:not|never)(?: ever)?|(?:do|must|should)n'?t(?: ever)?)`,
	).Replace(expr))
}

var (
	quotedCode = lazy.Regexp("`{2,}.+?`{2,}|`[^`]+`|[\\x{E000}-\\x{F8FF}]")
	bareWord   = lazy.Regexp(`[\w@.*/$#\\-][\w@.*/$#!:-]*[\w*/](?:\(\))?`)
	// bareCode matches console.log, useEffect, fmt.Println(), @ts-ignore, src/ and .env, but neither and/or nor e.g.
	bareCode = lazy.Regexp(`^(?:\w{2,}(?:\.\w{2,})+|[a-z]{3,}[A-Z]\w+|.+\(\)|@[a-z][\w/-]+|.*\w/|\.[a-z][\w.*/-]+|\*\.\w[\w.]*|` +
		`\\[A-Z]\w+|.+/.*[.*].+)$`)
	product = lazy.Regexp(`^(?:[A-Z]\w+\.js|macOS|.*://.*|.+\.(?:com|org|io|dev))$`)
	// pictures are decoration. A cross among them negates the item.
	pictures = lazy.Regexp(`[\p{So}\x{FE0F}]\s*`)
	cross    = lazy.Regexp(`^[❌🚫⛔✗✘]`)
)

// mark replaces each span of a text with its mark.
func (p *passage) mark(text string) string {
	add := func(span string) string {
		if len(p.spans) > lastMark-firstMark {
			return " "
		}
		p.spans = append(p.spans, span)
		return string(firstMark + rune(len(p.spans)-1))
	}
	text = quotedCode().ReplaceAllStringFunc(text, func(code string) string { return add(strings.TrimSpace(strings.Trim(code, "`"))) })
	text = bareWord().ReplaceAllStringFunc(text, func(word string) string {
		if bareCode().MatchString(word) && !product().MatchString(word) {
			return add(word)
		}
		return word
	})
	return strings.TrimSpace(strings.ReplaceAll(pictures().ReplaceAllString(text, ""), "’", "'"))
}

// spansIn returns the spans of marked text.
func (p *passage) spansIn(marked string) (spans []string) {
	for _, r := range marked {
		if firstMark <= r && r <= lastMark {
			spans = append(spans, p.spans[r-firstMark])
		}
	}
	return spans
}

// unmark puts the spans back, each between two of quote.
func (p *passage) unmark(marked, quote string) string {
	var out strings.Builder
	for _, r := range marked {
		if span := p.spansIn(string(r)); span != nil {
			out.WriteString(quote + span[0] + quote)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

var (
	// negatingTitle matches a heading or lead-in that forbids each item below it.
	negatingTitle = cue(`^\W*(?:(?:what|things?)(?: to| you (?:must|should))? (?:not(?: to)? do|avoid|never do)|(?:you )?NEVER(?: do)?` +
		`(?: (?:this|these|(?:any of )?the following))?|don'?ts|avoid|(?:forbidden|prohibited|banned)(?: \w+)?|` +
		`anti-?patterns?(?: to avoid)?)\W*$`)
	// banningIntro captures the ban in a lead-in such as "Never edit these files:".
	banningIntro = cue(`\b((?:NEVER|avoid)(?: (?:manually|directly))? [a-z-]+)(?: (?:any of )?(?:these|the following)(?: \w+){0,2})?` +
		`( by hand| manually| directly)?\W*$`)
	// advice matches an item that says what is right, though it stands in a list of what is wrong.
	advice   = cue(`^[✅✓✔]|^(?:exceptions?|except|instead)\b|^(?:use|prefer) .*\b(?:instead|over|rather than)\b`)
	negation = cue(`^(?:NEVER|avoid|no)\b`)
)

func statementsOf(file instructions.File, item instructions.Item, repo *Repository) []*statement {
	p := &passage{Item: item, file: file, repo: repo}
	for i, sentence := range item.Sentences {
		s := &statement{passage: p, text: sentence.Text, line: sentence.Line, marked: p.mark(sentence.Text)}
		if i == 0 && item.InList && !negation().MatchString(s.marked) {
			s.inheritBan()
		}
		s.clauses = splitClauses(s.marked)
		p.statements = append(p.statements, s)
	}
	for _, s := range p.statements {
		s.bans = s.findBans()
	}
	return p.statements
}

// inheritBan completes a list item with the ban that introduces its list.
func (s *statement) inheritBan() {
	title := s.Intro
	if title == "" && s.Headings != nil {
		title = s.Headings[0]
	}
	switch ban := banningIntro().FindStringSubmatch(title); {
	case cross().MatchString(s.text):
		s.marked = "never " + s.marked
		return
	case advice().MatchString(s.text):
		return
	case negatingTitle().MatchString(title):
		s.marked = "never " + s.marked
	case ban != nil:
		s.marked = ban[1] + ban[2] + " " + s.marked
	default:
		return
	}
	s.text = strings.TrimRight(title, ":. ") + ": " + s.text
}

var (
	clauseBreak = lazy.Regexp(`^(?:[;:] | (?:-{1,2}|–|→|->|=>) | ?— ?|, but )`)
	// examples matches "(e.g. `a`, `b`)" and ": `a`, `b`", which say the same as "like `a`, `b`".
	examples = cue(` \((?:(?:e\.?g\.?|for example|such as|like|i\.e\.),? )?(SPANS)(?:,? etc\.?|, (?:\.\.\.|…))?\)|: (SPANS)(?:,? etc)?$`)
	aside    = lazy.Regexp(` ?\(([^()]*)\)`)
)

// splitClauses cuts a sentence at semicolons, colons and dashes that stand outside parentheses.
func splitClauses(marked string) (clauses []string) {
	marked = examples().ReplaceAllString(strings.TrimRight(marked, ".!: "), " like $1$2")
	start, depth := 0, 0
	for i := 0; i < len(marked); i++ {
		depth += strings.Count(marked[i:i+1], "(") - strings.Count(marked[i:i+1], ")")
		if depth > 0 || strings.IndexByte(" ;:,\xe2", marked[i]) < 0 {
			continue
		}
		if found := clauseBreak().FindString(marked[i:]); found != "" {
			clauses, start = append(clauses, marked[start:i]), i+len(found)
			i = start - 1
		}
	}
	return append(clauses, marked[start:])
}

var (
	remedyStart = cue(`^(?:instead,? |always |please |only )*(?:use|prefer|call|import|write|put|regenerate|re-?run|run|edit|create|add)\b`)
	remedyPart  = cue(`^((?:always )?(?:use|prefer) .+?),? \(?(?:instead of|rather than|over|not|never)\b|(?:, | and )((?:use|prefer) .+)`)
)

// remedy returns what the item says to do in the place of what it bans, or "".
func (s *statement) remedy() string {
	if s.bans == nil {
		return ""
	}
	at := slices.Index(s.statements, s)
	for _, other := range slices.Concat(s.statements[at:min(at+2, len(s.statements))], s.statements[max(at-1, 0):at]) {
		for _, clause := range other.clauses {
			if part := remedyPart().FindStringSubmatch(clause); part != nil && other == s {
				return s.unmark(part[1]+part[2], "`")
			}
			if remedyStart().MatchString(clause) && !banCue().MatchString(clause) {
				return s.unmark(clause, "`")
			}
		}
	}
	return ""
}

var quotingTitle = cue(`^\W*(?:(?:good|bad|wrong|correct|incorrect)(?: examples?)?|examples?|for example|ask first|exceptions?)\W*$`)

// isQuoted reports whether the sentence is an example or an exception, and no rule of its own.
func (s *statement) isQuoted() bool {
	return quotingTitle().MatchString(s.Intro) || s.Headings != nil && quotingTitle().MatchString(s.Headings[0])
}

var (
	permission = cue(`\bnot (?:required|needed|necessary|enforced|mandatory)\b|(?:\bnot|n't) (?:need to|have to|worry)\b|` +
		`\bno (?:need|limit)\b|` +
		`\b(?:is|are) exempt\b|\b(?:both are|either is) (?:fine|ok)|\byou may\b|\bNEVER avoid\b`)
	repeal = cue(`^this (?:rule )?no longer\b`)
)

// isLifted reports whether the sentence, or the rest of its item, allows what it seems to forbid.
func (s *statement) isLifted() bool {
	return s.says(permission) || slices.ContainsFunc(s.statements, func(other *statement) bool { return other.says(repeal) })
}

// says reports whether the sentence matches a cue.
func (s *statement) says(c func() *regexp.Regexp) bool { return c().MatchString(s.marked) }

// isUnder reports whether the sentence, its lead-in or the nearest heading matches a cue.
func (s *statement) isUnder(c func() *regexp.Regexp) bool {
	return s.says(c) || c().MatchString(s.Intro) || s.Headings != nil && c().MatchString(s.Headings[0])
}
