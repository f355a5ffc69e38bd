package adopt

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail/recipe"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A Draft is a guardrail that is up for review.
type Draft struct{ guardrail.Guardrail }

// MarshalJSON gives the draft as an item of a policy.
func (d Draft) MarshalJSON() ([]byte, error) {
	encoded, err := yaml.Marshal(d.Guardrail)
	if err != nil {
		return nil, err
	}
	var item map[string]any // the policy's keys are declared once, for YAML
	if err := yaml.Unmarshal(encoded, &item); err != nil {
		return nil, err
	}
	return json.Marshal(item)
}

const (
	leftShown = 8
	leftBytes = 110
)

var leftHeadings = []struct {
	why     recipe.Reason
	heading string
}{
	{recipe.NoRecipe, "No recipe fits %s; --drafter may make checks of some"},
	{recipe.Judgement, "A condition or a matter of judgement is part of %s"},
	{recipe.Conduct, "A diff does not show how an agent works, which is the subject of %s"},
}

// Text returns what a person decides from: each draft with its evidence, what was left, and what to do next.
func (out *Import) Text() string {
	var b strings.Builder
	say := func(format string, args ...any) { b.WriteString(render.Visible(fmt.Sprintf(format, args...)) + "\n") }
	say("Read %s.", report.Join(out.Files, "and"))
	for i, d := range out.Guardrails {
		say("")
		say("%s: %s", d.Source, d.ID)
		say("  rule:   %s", d.Description)
		say("  check:  %s%s", d.Words(), d.Exemptions())
		if d.Level() != report.Warning {
			say("  level:  %s, as the drafter chose", d.Level())
		}
		say("  replay: %s", out.evidence(i))
		for _, line := range out.Replay.Guardrails[i].commitLines() {
			say("          %s", line)
		}
	}
	for _, group := range leftHeadings {
		left := slices.DeleteFunc(slices.Clone(out.Left), func(l recipe.Leftover) bool { return l.Why != group.why })
		if len(left) > 0 {
			say("")
			say(group.heading+":", report.Plural(len(left), "rule"))
		}
		for _, l := range left[:min(leftShown, len(left))] {
			say("  %s: %s", l.Source, render.Cut(l.Text, leftBytes))
		}
		if len(left) > leftShown {
			say("  and %d more; --format json lists them all", len(left)-leftShown)
		}
	}
	say("")
	for _, note := range slices.Concat(out.Notes, out.Replay.Notes, out.conclusion()) {
		say("%s", note)
	}
	return b.String()
}

// evidence says how a draft fared on history.
func (out *Import) evidence(i int) string {
	t := out.Replay.Guardrails[i]
	judged := t.judged(out.Replay.Changes)
	switch {
	case out.Replay.Changes == 0:
		return "there is no history to try it on yet"
	case judged == 0:
		return "history cannot show it: " + t.Reason
	}
	evidence := fmt.Sprintf("would have fired on %d of %s", t.Fired, report.Plural(judged, "commit"))
	if out.isNoisy(i) {
		return fmt.Sprintf("%s, which is more than 1 in %d, so it is not written", evidence, noiseLimit)
	}
	return evidence
}

func (out *Import) conclusion() (lines []string) {
	if len(out.Known) > 0 {
		lines = append(lines, fmt.Sprintf("The policy already has %s.", report.Some(out.Known)))
	}
	quiet, kind, advice := out.quiet(), "warning", "Each only warns: review it, and set `severity: error` once you trust it."
	if slices.ContainsFunc(quiet, func(g guardrail.Guardrail) bool { return g.Level() == report.Error }) {
		kind, advice = "guardrail", "Review them: those that the drafter made errors will block."
	}
	switch {
	case len(out.Written) > 0:
		return append(lines, fmt.Sprintf("Added %s to %s. %s", report.Plural(len(quiet), "guardrail"), policy.DefaultFile, advice))
	case len(quiet) > 0:
		return append(lines, fmt.Sprintf("Run this again with --write to add %s to %s.", report.Plural(len(quiet), kind), policy.DefaultFile))
	}
	return append(lines, "There is nothing to add to the policy.")
}
