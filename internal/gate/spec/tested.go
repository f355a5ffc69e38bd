package spec

import (
	"slices"
	"strings"
)

var (
	// means follow a verb to say how: "tested via", "covered by".
	means = setOf("via by with through using against in")
	// manners may come between: "tested end to end with".
	manners = setOf("manually automatically locally independently fully thoroughly end to")
	// looseVerbs speak of testing only when a test follows: not "verified by email".
	looseVerbs = []string{"verified", "validated", "covered", "exercised", "proven"}
	testNouns  = setOf("test tests testing suite e2e ci qa")
	// testedUnspaced are the Chinese and Japanese for "verified by tests".
	testedUnspaced = list("测试验证, 测试覆盖, 測試驗證, テストで確認, テストで検証, テストで担保")
)

// saysHowTested reports whether prose says how the change is tested without a
// section for it: in a sentence, or after a label that is not bold.
func saysHowTested(prose string) bool {
	prose = strings.ToLower(prose)
	return affirms(prose, "tested", func([]string) bool { return true }) ||
		slices.ContainsFunc(looseVerbs, func(verb string) bool { return affirms(prose, verb, testNouns.hasAny) }) ||
		containsAny(prose, testedUnspaced) || hasTestingLabel(prose)
}

// affirms reports whether some sentence says, without denying it, that a thing
// is done by a means that suits.
func affirms(prose, verb string, suits func(rest []string) bool) bool {
	return slices.ContainsFunc(indexes(prose, verb), func(at int) bool {
		if isWordByte(byteAt(prose, at-1)) {
			return false
		}
		rest := words(sentenceAfter(prose[at+len(verb):]))
		for len(rest) > 0 && manners[rest[0]] {
			rest = rest[1:]
		}
		if !means[firstWord(rest)] || !suits(rest) {
			return false
		}
		const denialReach = 4 // "not going to be tested"
		clause := sentenceBefore(prose[:at])
		before := words(clause[strings.LastIndexAny(clause, ",:")+1:])
		return !denials.hasAny(before[max(len(before)-denialReach, 0):])
	})
}

func hasTestingLabel(prose string) bool {
	const longestLabel = 40
	for line := range strings.Lines(prose) {
		label, rest, ok := strings.Cut(strings.Replace(line, "：", ":", 1), ":")
		if ok && len(label) <= longestLabel && (title{parts: readTitle(label), label: true}).names(&testedVia) && !denials[firstWord(words(rest))] {
			return true
		}
	}
	return false
}
