package steps

import (
	"fmt"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var stepsWellFormed = agentRule{
	Info: rule.Info{
		ID: "steps_well_formed", Gate: Name, Default: report.Error,
		Summary: "Steps are balanced, named, and unique within a flow.",
		Doc: "Each `<execution_flow>` or `<process>` is a flow, and must be closed too. " +
			"An `id` or `n` attribute may stand for the name. Tags in code and comments are examples.",
		Why:     "A model cannot tell where an unclosed step ends, or which of two namesakes is meant.",
		Example: example(`<step name="load_context">Read the ticket.`, loadStep),
	},
	Check: reportEach(findMalformedSteps),
}

func findMalformedSteps(a *agent) (violations []violation) {
	add := func(t tag, text, hint string) {
		violations = append(violations, violation{at: t.start, text: text, hint: hint})
	}
	for _, t := range a.unmatchedTags {
		add(t, report.Code("</"+t.element+">")+" closes nothing", "remove it, or add its opening tag; put an example in backticks")
	}
	for _, f := range a.flows {
		if !f.closed {
			add(f.tag, report.Code("<"+f.element+">")+" is never closed", "add "+report.Code("</"+f.element+">")+" after its last step")
		}
		seen := map[string]*step{}
		for _, s := range f.steps {
			switch first := seen[s.name]; {
			case s.broken:
				add(s.tag, "a `<step>` tag lacks its closing quote or `>`", "write it as `<step name=\"load_context\">`")
				continue
			case s.name == "":
				add(s.tag, "a step has no name", "name it, as in `<step name=\"load_context\">`; put an example in backticks")
			case first != nil:
				add(s.tag, fmt.Sprintf("%s is already in this flow, on line %d", s.label(), a.doc.LineAt(first.start)),
					"rename one of them, or merge them")
			default:
				seen[s.name] = s
			}
			if s.closedAt == 0 {
				add(s.tag, s.label()+" is never closed", "add `</step>` where it ends, outside any code fence")
			}
		}
	}
	return violations
}

var stepPriority = agentRule{
	Info: rule.Info{
		ID: "step_priority", Gate: Name, Default: report.Error,
		Summary: "A flow has at most one first and one last step, each in its place.",
		Doc:     "`priority=\"first\"` belongs on the first step of its flow, and `priority=\"last\"` on the last.",
		Why:     "When the attribute and the order disagree, the agent follows either.",
		Example: example(
			loadStep+`<step name="run_tests" priority="first">Run the suite.</step>`,
			loadStep+`<step name="run_tests">Run the suite.</step>`,
		),
	},
	Check: reportEach(findMisplacedSteps),
}

func findMisplacedSteps(a *agent) (violations []violation) {
	for _, f := range a.flows {
		ends := map[string]*step{"first": f.steps[0], "last": f.last()}
		for _, s := range f.steps {
			expected := ends[s.priority]
			if expected == nil || expected == s {
				continue
			}
			conflict, hint := "but "+expected.label()+" comes "+s.priority, "move the step, or remove the attribute"
			if expected.priority == s.priority {
				conflict, hint = "and so has "+expected.label(), "remove the attribute here, or combine the two steps"
			}
			text := fmt.Sprintf("%s has %s, %s", s.label(), report.Code(`priority="`+s.priority+`"`), conflict)
			violations = append(violations, violation{at: s.start, text: text, hint: hint})
		}
	}
	return violations
}

var stepBody = agentRule{
	Info: rule.Info{
		ID: "step_body", Gate: Name, Default: report.Warning,
		Summary: "No step is empty.",
		Doc:     "A step must hold more than blank lines and comments.",
		Why:     "An agent skips an empty step, or makes up what it should do.",
		Example: example(`<step name="run_tests"><!-- later --></step>`, `<step name="run_tests">Run the suite.</step>`),
	},
	Check: convention(findEmptySteps, joinClauses, "say what the step does and what it produces, or remove it"),
}

func findEmptySteps(a *agent) (violations []violation) {
	for _, s := range a.steps {
		if s.closedAt > 0 && !s.hasSteps && strings.TrimSpace(s.body.in(a.visible)) == "" {
			violations = append(violations, s.violation("", s.label()+" is empty"))
		}
	}
	return violations
}
