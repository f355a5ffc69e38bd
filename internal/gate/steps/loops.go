package steps

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

const (
	// imperative matches what precedes a verb used as a command, unlike "never retry" or "the retry".
	imperative = `(?:^[\W\d]*|[.,:;|>→—]\W*|\b(?:then|and|or|must|should|always|just)\s+)`
	rounds     = `(?:iterations?|attempts?|retries|retry|tries|times|rounds?|cycles?|passes|failures|loops?|re-?runs?)`
)

var (
	loopName = lazy.Regexp(`^retry$|^retry_|_and_retry` +
		`|(?:debug|retry|fix|repair|investigat|revis|test|verif)[a-z]*_(?:loop|cycle)|(?:fix|debug|repeat|loop)_until`)
	// "Retry" is also a noun, so it counts only before words that can follow the verb.
	retryCommand = lazy.Regexp(`(?i)` + imperative + `(?:retry|try again)(?:\W*$|[.;]|, (?:then|but|up to|at most|max)\b|\s+\(` +
		`|\s+(?:it|them|the|that|this|each|until|up to|at most|once|twice|with|on|if|when|after|as|forever|indefinitely|` +
		count + `)\b)` +
		`|\bkeep (?:re)?trying\b` +
		`|` + imperative + `(?:repeat|re-?run|loop|iterate|fix|keep|go back)\b[^.]{0,80}\buntil\b[^.]{0,50}` +
		`\b(?:pass(?:es)?|succeeds?|green|works?|fixed|compiles?|clean|no (?:more )?(?:errors|failures))\b`)
	negation = lazy.Regexp(`(?i)\b(?:not|never|don't)\b[^.,;:]*\b(?:retry|try|trying|repeat|re-?run)\b`)
	loopCap  = lazy.Regexp(`(?i)\b` + count + `\W{1,4}` +
		`(?:(?:more|failed|fix|debug|auto-fix|repair|revision|total|consecutive|unsuccessful)\s+){0,2}` + rounds + `\b` +
		`|(?:\b|_)` + rounds + `(?:\W+(?:limit|cap|capped|count|budget|max|maximum|is|of|at|to|most)){0,3}[ :=<>≤≥*(]+` + count + `\b` +
		`|\b(?:retry|again|re-?run|repeat)\b[^.\n]{0,30}\b(?:once|twice)\b|\b(?:second|third|fourth|fifth) (?:failure|attempt|try)\b`)
	escalation = lazy.Regexp(`(?i)escalat|\b(?:blocked|needs_context|give up|abort|stop|halt|checkpoint)\b|(?-i:\bFAIL(?:ED)?\b)` +
		`|\b(?:ask|tell|notify|hand\w*)\b.{0,20}\b(?:user|human|developer|orchestrator|caller)\b` +
		`|\b(?:report|return|mark)\b.{0,30}\b(?:fail|error|unresolved)`)
	negatedEscalation = lazy.Regexp(`(?i)\b(?:not|never|don't)\s+(?:stop|escalate|give up|abort)\b`)
	retryWords        = lazy.Regexp(`(?i)\b(?:retries|retry|attempts?|iterations?|still fail\w*)\b`)
)

var debugLoopBounded = agentRule{
	Info: rule.Info{
		ID: "debug_loop_bounded", Gate: Name, Default: report.Warning,
		Summary: "A debug or retry loop has a numeric cap, and escalates after it.",
		Doc: "A loop is a step with a name such as `debug_loop` or `fix_cycle`, or one that orders a retry. The cap may also stand " +
			"outside the steps.",
		Why: "An agent told to repeat until something passes never stops, or bends the check.",
		Example: example(
			`<step name="run_build">Repeat until it compiles.</step>`,
			`<step name="run_build">Retry up to 3 times, then ESCALATE.</step>`,
		),
	},
	Check: convention(findUnboundedLoops, joinClauses,
		"give a limit and a way out, as in \"at most 3 attempts, then ESCALATE with the last error\""),
}

func findUnboundedLoops(a *agent) (violations []violation) {
	var loops []*step
	others := slices.Clone(a.outside)
	for _, s := range a.steps {
		if a.isLoop(s) {
			loops = append(loops, s)
		} else {
			others = append(others, s.body...)
		}
	}
	if loops == nil {
		return nil
	}
	// A cap for all loops may stand outside the steps, and a later step may escalate.
	allCapped := loopCap().MatchString(retryLines(a.outside.in(a.visible)))
	allEscalate := escalation().MatchString(retryLines(others.in(a.visible)))
	for _, s := range loops {
		body := s.body.in(a.visible)
		if !allCapped && !loopCap().MatchString(body) {
			violations = append(violations, s.violation("cap ", s.label()+" loops with no numeric cap"))
		} else if !allEscalate && !escalation().MatchString(negatedEscalation().ReplaceAllString(body, "")) {
			violations = append(violations, s.violation("escalation ", s.label()+" does not say what follows its last attempt"))
		}
	}
	return violations
}

// isLoop reports whether a step is named as a debug loop, or orders a retry.
func (a *agent) isLoop(s *step) bool {
	if loopName().MatchString(strings.Join(words(s.name), "_")) {
		return true
	}
	for line := range strings.Lines(s.body.in(a.prose)) {
		for sentence := range strings.SplitSeq(line, ". ") {
			if retryCommand().MatchString(sentence) && !negation().MatchString(sentence) {
				return true
			}
		}
	}
	return false
}

// retryLines returns the lines of text that speak of retrying.
func retryLines(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if retryWords().MatchString(line) {
			b.WriteString(line)
		}
	}
	return b.String()
}
