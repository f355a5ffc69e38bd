package recipe

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/paths"
)

const atMost = `(?:under|below|<=?|≤|less than|fewer than|max(?:imum)?\.?(?: of)?:?|at most|within|up to|` +
	`no (?:more|longer|larger) than|exceeds?|` +
	`limit\w*(?: \w+)? (?:to|of|is)) ?~?(\d[\d,]{0,5}) ?`

var (
	maxLines     = cue(atMost + `(?:changed |added )?(?:lines|loc)\b`)
	ofAChange    = cue(`\b(?:prs?|pull requests?|diffs?|patch(?:es)?)\b`)
	ofAFile      = cue(`\b(?:files?|modules?)\b`)
	ofOtherThing = cue(`\b(?:functions?|methods?|class(?:es)?|components?|descriptions?|comments?|responses?|summar\w+|body|docs|if|` +
		`when|\w+\.md)\b`)
	maxColumns = cue(`\bline[- ](?:length|width)(?: limit)?(?: is| of|:)? (?:max(?:imum)? )?(\d{2,3})\b|` +
		`\b(\d{2,3})[- ](?:char(?:acter)?s?|col(?:umn)?s?) (?:max(?:imum)? )?(?:line|width)|` +
		`\blines (?:under|below|to|within) (\d{2,3}) (?:char|col)`)
)

// linesAllowed returns the most lines that the sentence allows of its subject. People who write "under 500" accept 500.
func (s *statement) linesAllowed() (*int, bool) {
	found := maxLines().FindStringSubmatch(s.marked)
	if found == nil || s.says(hedge) || ofOtherThing().MatchString(s.unmark(s.marked, "")) {
		return nil, false
	}
	before, _, _ := strings.Cut(s.marked, found[0])
	if denial().MatchString(before) && !strings.HasPrefix(strings.ToLower(found[0]), "exceed") { // "never split a change under 500 lines"
		return nil, false
	}
	n, err := strconv.Atoi(strings.ReplaceAll(found[1], ",", ""))
	return &n, err == nil && n > 0
}

// changeSize drafts "Keep pull requests under 500 lines".
func changeSize(s *statement) []draft {
	lines, ok := s.linesAllowed()
	if !ok || !s.says(ofAChange) && (!s.isUnder(ofAChange) || !strings.Contains(s.marked, "change")) {
		return nil
	}
	return []draft{{name: "change size", Check: guardrail.Check{Limit: Reviewable(s.repo.Layout, guardrail.Size{Lines: lines})}}}
}

// Reviewable returns a limit on the size of a change, less its tests and what nobody reads line by line.
func Reviewable(l paths.Layout, size guardrail.Size) *guardrail.Limit {
	return &guardrail.Limit{Selector: change.Selector{Except: patternsOf(slices.Concat(l.Tests, l.Generated, l.Vendored))}, Size: size}
}

// fileSize drafts "Keep files under 500 lines". Files that are longer already are not a change's fault.
func fileSize(s *statement) []draft {
	lines, ok := s.linesAllowed()
	if !ok || !s.says(ofAFile) || s.isUnder(ofAChange) {
		return nil
	}
	selector, ok := s.selector(scope{except: s.repo.Tests}, s.repo.mainFiles...)
	if selector.Status = []change.Status{change.Added}; !ok {
		return nil
	}
	limit := &guardrail.Limit{Selector: selector, Size: guardrail.Size{Additions: lines}, PerFile: true}
	return []draft{{name: "file size", Check: guardrail.Check{Limit: limit}}}
}

// lineLength drafts "Line length: 100". As a formatter would, it lets a long string or comment pass.
func lineLength(s *statement) []draft {
	found := maxColumns().FindStringSubmatch(s.marked)
	where, ok := s.inheritedScope()
	if found == nil || !ok || s.says(hedge) || s.isUnder(aboutMessages) || s.isUnder(prosePlace) {
		return nil
	}
	if where.files == nil {
		where.files = s.repo.mainFiles[:1]
	}
	columns, _ := strconv.Atoi(found[1] + found[2] + found[3]) // the cue has only digits there
	return s.forbidLines("line length", where, fmt.Sprintf(`^.{%d}`, columns+1), change.InCode)
}
