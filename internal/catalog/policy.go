package catalog

import (
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

const policyGate report.Gate = "policy"

// The rules on the policy itself. Their checks are in the packages policy and action, which import this one.
var (
	PolicyValid = rule.Info{
		ID: "policy_valid", Gate: policyGate, Default: report.Error,
		Summary: "The policy that a change leaves behind can be read.",
		Doc:     "When a change touches the policy or one of its scripts, the merged result must load and each script must compile.",
		Why:     "A broken policy on the base branch leaves every later pull request without a verdict.",
		Example: policyExample("waivers: false", "waiver: false", "version: 1\nwaivers: false"),
	}
	PolicyLoosened = rule.Info{
		ID: "policy_loosened", Gate: policyGate, Default: report.Warning,
		Summary: "A change does not loosen the policy or edit the workflow that runs it.",
		Doc:     "Each lowered level, removed guardrail and new exemption is listed, as is any edited check that may be less strict.",
		Why:     "A change is judged by the base's policy, but a looser one applies to everybody once it is merged.",
		Example: policyExample("version: 1", "rules: {no_todo_markers: off}", "rules: {sections_filled: error}"),
	}
	PolicyLocked = rule.Info{
		ID: "policy_locked", Gate: policyGate, Default: report.Warning,
		Summary: "The policy does not try to change what a parent locks.",
		Doc:     "Each line that a lock overrules is listed. A policy may only raise the severity of what is locked.",
		Why:     "A line that has no effect misleads whoever reads the policy.",
		Example: rule.Example{
			Run: "check", Given: rule.Files{"org.yml": "locked: [no_todo_markers]", policyFile: "extends: ./org.yml"},
			Bad:  rule.Files{policyFile: "extends: ./org.yml\nspec: {except: [specs/]}"},
			Good: rule.Files{policyFile: "extends: ./org.yml\nsteps: {paths: [agents/]}"},
		},
	}
	Evaluation = rule.Info{
		ID: "evaluation", Gate: policyGate, Default: report.Error, Fixed: true,
		Summary: "The action could complete its run.",
		Doc:     "It reports a bad input, a timeout, or a policy or list of files that could not be read. It cannot be waived.",
		Why:     "A run that judged nothing must not look like a pass.",
		Example: rule.Example{
			Run: "action", Given: rule.Files{policyFile: "waiver: false"},
			Bad: rule.Files{"src/cart.py": "TAX = 0.2"}, Good: rule.Files{policyFile: "waivers: false"},
		},
	}
)

const policyFile = ".github/gatepost.yml"

func policyExample(base, bad, good string) rule.Example {
	return rule.Example{
		Run: "check --policy-ref main", Given: rule.Files{policyFile: base}, Bad: rule.Files{policyFile: bad}, Good: rule.Files{policyFile: good},
	}
}
