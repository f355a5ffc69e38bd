package steps

import (
	"fmt"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
)

var stepsWellFormed = rule{
	Rule: report.Rule{ID: "steps_well_formed", Severity: report.Error, Doc: "Steps are balanced, named, and unique within a flow."},
	check: func(a *agent) (faults []fault) {
		add := func(t tag, text, hint string) { faults = append(faults, fault{at: t.start, text: text, hint: hint}) }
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
					add(s.tag, fmt.Sprintf("%s is already in this flow, on line %d", s.label(), a.doc.LineAt(first.start)), "rename one of them, or merge them")
				default:
					seen[s.name] = s
				}
				if s.closedAt == 0 {
					add(s.tag, s.label()+" is never closed", "add `</step>` where it ends, outside any code fence")
				}
			}
		}
		return faults
	},
}

var stepPriority = rule{
	Rule: report.Rule{ID: "step_priority", Severity: report.Error, Doc: "A flow has at most one first and one last step, each in its place."},
	check: func(a *agent) (faults []fault) {
		for _, f := range a.flows {
			places := map[string]*step{"first": f.steps[0], "last": f.last()}
			for _, s := range f.steps {
				holder := places[s.priority]
				if holder == nil || holder == s {
					continue
				}
				has := s.label() + " has " + report.Code(`priority="`+s.priority+`"`)
				if holder.priority == s.priority {
					faults = append(faults, fault{at: s.start, text: has + ", and so has " + holder.label(), hint: "remove the attribute here, or combine the two steps"})
				} else {
					faults = append(faults, fault{at: s.start, text: has + ", but " + holder.label() + " comes " + s.priority, hint: "move the step, or remove the attribute"})
				}
			}
		}
		return faults
	},
}

var stepBody = rule{
	Rule: report.Rule{ID: "step_body", Severity: report.Warning, Doc: "No step is empty."},
	check: func(a *agent) (faults []fault) {
		for _, s := range a.steps {
			if s.closedAt > 0 && !s.hasSteps && strings.TrimSpace(s.body.in(a.said)) == "" {
				faults = append(faults, fault{at: s.start, key: s.name, text: s.label() + " is empty"})
			}
		}
		return faults
	},
	summary: clauses,
	hint:    "say what the step does and what it produces, or remove it",
}
