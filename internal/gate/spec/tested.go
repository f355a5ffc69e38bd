package spec

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

var (
	// methodWords follow a verb to say how: "tested via", "covered by".
	methodWords = setOf("via by with through using against in on")
	// testEnvironments separate "tested against staging" from "the password is tested against a blocklist".
	testEnvironments = setOf("staging sandbox fixture fixtures mock mocks real local device devices browser browsers cluster")
	// testAdverbs may come between the verb and the method: "tested end to end with".
	testAdverbs = setOf("manually automatically locally independently fully thoroughly end to")
	// ambiguousVerbs are about testing only if one of testNouns follows, unlike "verified by email".
	ambiguousVerbs = []string{"verified", "validated", "covered", "exercised", "proven"}
	testNouns      = setOf("test tests testing suite e2e ci qa")
	// checkVerbs are what tests do: "unit tests will cover".
	checkVerbs = setOf("cover verify assert prove confirm exercise validate check ensure")
	modals     = setOf("will must shall should that to also")
	// addVerbs announce new tests: "add regression tests".
	addVerbs = setOf("add added write extend update")
	newTests = list("tests, test coverage, test cases, unit test, integration test, regression test, e2e test")
	// In instructions, a closing backtick is masked as a space.
	instructions = list("tested manually, manually tested, `  to verify, `  to test")
	abilityWords = setOf("can may able")
	// cjkTestedPhrases are the Chinese and Japanese for "verified by tests".
	cjkTestedPhrases = list("测试验证, 测试覆盖, 測試驗證, テストで確認, テストで検証, テストで担保")
)

// saysHowTested reports whether a sentence, or a label that is not bold, says how the change is tested.
func saysHowTested(prose string) bool {
	prose = strings.ToLower(prose)
	return statesMethod(prose, "tested", namesMethod) ||
		slices.ContainsFunc(ambiguousVerbs, func(verb string) bool { return statesMethod(prose, verb, testNouns.hasAny) }) ||
		containsAny(prose, cjkTestedPhrases) || hasTestingLabel(prose) || saysWhatTestsCheck(prose) ||
		promisesTests(prose) || givesInstructions(prose)
}

// givesInstructions recognises "tested manually" and "run `make test` to verify".
func givesInstructions(prose string) bool {
	return slices.ContainsFunc(instructions, func(phrase string) bool {
		return slices.ContainsFunc(indexes(prose, phrase), func(at int) bool { return !isNegated(prose[:at]) })
	})
}

// namesMethod accepts "tested in CI", but not "tested in isolation" or "tested via TBD".
func namesMethod(rest []string) bool {
	if rest[0] == "in" || rest[0] == "on" || rest[0] == "against" {
		return len(rest) == 1 || testNouns.hasAny(rest) || testEnvironments.hasAny(rest)
	}
	return !isNonAnswer(firstWord(rest[1:]))
}

// isNonAnswer reports whether an answer begins with a negation or a stand-in, such as "none" or "TBD".
func isNonAnswer(answer string) bool {
	first := firstWord(text.Words(answer))
	return negations[first] || markdown.IsStandIn(first) || markdown.IsStandIn(answer) || strings.HasPrefix(strings.TrimSpace(answer), "n/a")
}

// saysWhatTestsCheck reports whether some sentence says what tests check.
func saysWhatTestsCheck(prose string) bool {
	return slices.ContainsFunc(indexes(prose, "tests "), func(at int) bool {
		rest := modals.skip(text.Words(sentenceAfter(prose[at:]))[1:])
		return !isWordByte(byteAt(prose, at-1)) && checkVerbs[strings.TrimSuffix(firstWord(rest), "ing")] &&
			!isNegated(prose[:at]) && !negations[firstWord(rest[1:])]
	})
}

// promisesTests reports whether some sentence says that tests are written.
func promisesTests(prose string) bool {
	const maxDistance = 4 // "add unit and integration tests"
	return slices.ContainsFunc(newTests, func(tests string) bool {
		return slices.ContainsFunc(indexes(prose, tests), func(at int) bool {
			if isWordByte(byteAt(prose, at-1)) || partOfName("", prose[at+len(tests):]) {
				return false
			}
			clause := sentenceBefore(prose[:at])
			before := text.Words(clause[strings.LastIndexAny(clause, "\n|")+1:])
			return addVerbs.hasAny(lastWords(before, maxDistance)) && !negations.hasAny(before) && !abilityWords.hasAny(before)
		})
	})
}

// isNegated reports whether the last few words of content negate what comes next.
func isNegated(content string) bool {
	const maxDistance = 5 // "not yet going to be tested"
	clause := sentenceBefore(content)
	before := text.Words(clause[strings.LastIndexAny(clause, ",:|")+1:])
	return negations.hasAny(lastWords(before, maxDistance))
}

// statesMethod reports whether a sentence has verb, not negated, followed by a method that passes accepts.
func statesMethod(prose, verb string, accepts func(rest []string) bool) bool {
	return slices.ContainsFunc(indexes(prose, verb), func(at int) bool {
		if isWordByte(byteAt(prose, at-1)) {
			return false
		}
		rest := testAdverbs.skip(text.Words(sentenceAfter(prose[at+len(verb):])))
		return methodWords[firstWord(rest)] && accepts(rest) && !isNegated(prose[:at])
	})
}

// hasTestingLabel recognises "Testing: by hand", and "Testing:" above its answer.
func hasTestingLabel(prose string) bool {
	const longestLabel = 40
	answerFollows := false
	for line := range strings.Lines(prose) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if answerFollows && !isNonAnswer(line) {
			return true
		}
		label, answer, ok := strings.Cut(strings.Replace(line, "：", ":", 1), ":")
		ok = ok && len(label) <= longestLabel && newTitle(label, true).isAbout(&testedVia)
		answerFollows = ok && strings.TrimSpace(answer) == ""
		if ok && !answerFollows && !isNonAnswer(answer) {
			return true
		}
	}
	return false
}
