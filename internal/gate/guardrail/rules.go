package guardrail

import "github.com/gatepost-action/gatepost/internal/rule"

// lints are the anti-patterns that `guardrails lint` warns of.
var lints = []rule.Rule[linted]{vacuous, duplicatesPlan, needsContent, undecided}

// Rules describes the built-in rules, which judge guardrails themselves.
func Rules() []rule.Info { return append(rule.Infos(lints), examplesHold.Info) }

// policyExample runs a `guardrails` command on two policies.
func policyExample(command, bad, good string) rule.Example {
	const file, head = ".github/gatepost.yml", "execute:\n  guardrails:\n    - "
	return rule.Example{Run: "guardrails " + command, Bad: rule.Files{file: head + bad}, Good: rule.Files{file: head + good}}
}
