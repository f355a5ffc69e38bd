package spec

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

var (
	// means follow a verb to say how: "tested via", "covered by".
	means = setOf("via by with through using against in on")
	// testBeds are what a change, rather than a password, is tested on or against.
	testBeds = setOf("staging sandbox fixture fixtures mock mocks real local device devices browser browsers cluster")
	// manners may come between: "tested end to end with".
	manners = setOf("manually automatically locally independently fully thoroughly end to")
	// looseVerbs speak of testing only when a test follows: not "verified by email".
	looseVerbs = []string{"verified", "validated", "covered", "exercised", "proven"}
	testNouns  = setOf("test tests testing suite e2e ci qa")
	// proofs are what tests do: "unit tests will cover".
	proofs = setOf("cover verify assert prove confirm exercise validate check ensure")
	modals = setOf("will must shall should that to also")
	// promises lead to the tests that come with the work: "add regression tests".
	promises = setOf("add added write extend update")
	newTests = list("tests, test coverage, test cases, unit test, integration test, regression test, e2e test")
	// In instructions, a closing backtick is masked as a space.
	instructions = list("tested manually, manually tested, `  to verify, `  to test")
	abilities    = setOf("can may able")
	// testedUnspaced are the Chinese and Japanese for "verified by tests".
	testedUnspaced = list("测试验证, 测试覆盖, 測試驗證, テストで確認, テストで検証, テストで担保")
)

// saysHowTested reports whether prose says how the change is tested without a
// section for it: in a sentence, or after a label that is not bold.
func saysHowTested(prose string) bool {
	prose = strings.ToLower(prose)
	return affirms(prose, "tested", namesMeans) ||
		slices.ContainsFunc(looseVerbs, func(verb string) bool { return affirms(prose, verb, testNouns.hasAny) }) ||
		containsAny(prose, testedUnspaced) || hasTestingLabel(prose) || testsProve(prose) || promisesTests(prose) || saysWhatToDo(prose)
}

// saysWhatToDo recognises "tested manually" and "run `make test` to verify".
func saysWhatToDo(prose string) bool {
	return slices.ContainsFunc(instructions, func(phrase string) bool {
		return slices.ContainsFunc(indexes(prose, phrase), func(at int) bool { return !denied(prose[:at]) })
	})
}

// namesMeans tells "tested in CI" from "tested in isolation" and "tested via TBD".
func namesMeans(rest []string) bool {
	if rest[0] == "in" || rest[0] == "on" || rest[0] == "against" {
		return len(rest) == 1 || testNouns.hasAny(rest) || testBeds.hasAny(rest)
	}
	return !isEvasive(firstWord(rest[1:]))
}

// isEvasive reports whether an answer begins by declining to give one.
func isEvasive(answer string) bool {
	first := firstWord(text.Words(answer))
	return denials[first] || markdown.IsStandIn(first) || markdown.IsStandIn(answer) || strings.HasPrefix(strings.TrimSpace(answer), "n/a")
}

// testsProve reports whether some sentence says what tests check.
func testsProve(prose string) bool {
	return slices.ContainsFunc(indexes(prose, "tests "), func(at int) bool {
		rest := text.Words(sentenceAfter(prose[at:]))[1:]
		for modals[firstWord(rest)] {
			rest = rest[1:]
		}
		return !isWordByte(byteAt(prose, at-1)) && proofs[strings.TrimSuffix(firstWord(rest), "ing")] && !denied(prose[:at]) && !denials[firstWord(rest[1:])]
	})
}

// promisesTests reports whether some sentence says that tests are written.
func promisesTests(prose string) bool {
	const verbReach = 4 // "add unit and integration tests"
	return slices.ContainsFunc(newTests, func(tests string) bool {
		return slices.ContainsFunc(indexes(prose, tests), func(at int) bool {
			if isWordByte(byteAt(prose, at-1)) || partOfName("", prose[at+len(tests):]) {
				return false
			}
			clause := sentenceBefore(prose[:at])
			before := text.Words(clause[strings.LastIndexAny(clause, "\n|")+1:])
			return promises.hasAny(lastWords(before, verbReach)) && !denials.hasAny(before) && !abilities.hasAny(before)
		})
	})
}

// denied reports whether the last few words of text deny what comes next.
func denied(content string) bool {
	const denialReach = 5 // "not yet going to be tested"
	clause := sentenceBefore(content)
	before := text.Words(clause[strings.LastIndexAny(clause, ",:|")+1:])
	return denials.hasAny(lastWords(before, denialReach))
}

// affirms reports whether some sentence says, without denying it, that a thing
// is done by a means that suits.
func affirms(prose, verb string, suits func(rest []string) bool) bool {
	return slices.ContainsFunc(indexes(prose, verb), func(at int) bool {
		if isWordByte(byteAt(prose, at-1)) {
			return false
		}
		rest := text.Words(sentenceAfter(prose[at+len(verb):]))
		for len(rest) > 0 && manners[rest[0]] {
			rest = rest[1:]
		}
		return means[firstWord(rest)] && suits(rest) && !denied(prose[:at])
	})
}

// hasTestingLabel recognises "Testing: by hand", and "Testing:" above its answer.
func hasTestingLabel(prose string) bool {
	const longestLabel = 40
	announced := false
	for line := range strings.Lines(prose) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if announced && !isEvasive(line) {
			return true
		}
		label, answer, ok := strings.Cut(strings.Replace(line, "：", ":", 1), ":")
		ok = ok && len(label) <= longestLabel && (title{parts: readTitle(label), label: true}).names(&testedVia)
		announced = ok && strings.TrimSpace(answer) == ""
		if ok && !announced && !isEvasive(answer) {
			return true
		}
	}
	return false
}
