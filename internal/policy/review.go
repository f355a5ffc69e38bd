package policy

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/report"
)

var (
	policyValid    = report.Rule{ID: "policy_valid", Doc: "The policy that a change leaves behind can be read.", Severity: report.Error}
	policyLoosened = report.Rule{ID: "policy_loosened", Doc: "A change does not loosen the policy or edit the workflow that runs it.", Severity: report.Warning}
)

const loosenedHint = "have an owner of the policy confirm this; it applies once merged"

// review adds the results on what c does to the policy. Next is the policy that it
// leaves, unless that is broken or nothing is touched.
func (r *Effective) review(c *change.Change, touched []string, next *Policy, nextErr error) {
	add := func(rule report.Rule, findings []report.Finding, err error) {
		if severity, on := r.Policy.Levels().Of(rule.ID, rule.Severity); on {
			r.Results = append(r.Results, report.Result{Gate: report.PolicyGate, Rule: rule.ID, Severity: severity}.With(findings, err))
		}
	}
	loosened, err := editedWorkflows(c)
	if touched != nil {
		findings, validErr := validate(next, nextErr)
		add(policyValid, findings, validErr)
	}
	if next != nil {
		// Nothing can be looser than a policy that does not load.
		old, oldErr := Load(c.Base, next.file)
		if _, broken := errors.AsType[*Error](oldErr); !broken {
			err = cmp.Or(err, oldErr)
		}
		if oldErr == nil {
			_, gone := c.After.Stat(touched[0])
			for _, what := range next.loosens(old) {
				loosened = append(loosened, report.Finding{Path: touched[0], Gone: gone != nil, Involves: touched, Message: "this change " + what, Hint: loosenedHint})
			}
		}
	}
	if next != nil || loosened != nil || err != nil {
		add(policyLoosened, loosened, err)
	}
}

func validate(next *Policy, err error) ([]report.Finding, error) {
	const hint = "correct it, or every later change will be left without a verdict"
	if fault, ok := errors.AsType[*Error](err); ok {
		return []report.Finding{{Path: fault.File, Line: fault.Line, Message: fault.Message, Hint: hint}}, nil
	}
	if err != nil {
		return nil, err
	}
	var findings []report.Finding
	for _, name := range next.Scripts() {
		// Only compiled: none of a change's code is run.
		found, failure := script.AsFinding(nil, script.Compile(next.tree, name))
		findings, err = append(findings, found...), cmp.Or(err, failure)
	}
	return findings, err
}

// editedWorkflows finds the changes to workflows that run Gatepost.
func editedWorkflows(c *change.Change) ([]report.Finding, error) {
	var findings []report.Finding
	for _, f := range c.Files {
		name := f.PathBefore()
		if path.Dir(name) != ".github/workflows" {
			continue
		}
		data, err := change.ReadFile(c.Base, name, maxFileSize)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, change.ErrNotFile) {
			return findings, err
		}
		if runsGatepost(name, text.Decode(data)) {
			findings = append(findings, report.Finding{
				Path: f.Path, Gone: f.Status == change.Deleted,
				Message: "this change alters " + report.Code(name) + ", a workflow that runs Gatepost",
				Hint:    "have an owner of the policy confirm that the check still runs as before",
			})
		}
	}
	return findings, nil
}

func runsGatepost(name, workflow string) bool {
	for line := range strings.Lines(strings.ToLower(workflow)) {
		line, _, _ = strings.Cut(line, "#")
		named := strings.Contains(line, "gatepost") || strings.Contains(name, "gatepost")
		if named && strings.Contains(line, "uses:") || strings.Contains(line, "gatepost check") {
			return true
		}
	}
	return false
}
