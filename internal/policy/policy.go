// Package policy reads and validates a repository's policy. Each gate owns its
// settings; this package puts them together.
package policy

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/plan"
	"github.com/gatepost-action/gatepost/internal/gate/agentrun"
	"github.com/gatepost-action/gatepost/internal/gate/completion"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail/english"
	"github.com/gatepost-action/gatepost/internal/gate/script"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/gate/steps"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A Policy is what a repository asks of a change. The zero value is the
// built-in defaults.
type Policy struct {
	Version    version                      `yaml:"version"`
	Rules      map[builtinRule]report.Level `yaml:"rules"`
	Spec       spec.Settings                `yaml:"spec"`
	Execute    guardrail.Settings           `yaml:"execute"`
	Plan       PlanSettings                 `yaml:"plan"`
	Completion completion.Settings          `yaml:"completion"`
	Steps      steps.Settings               `yaml:"steps"`
	// Waivers, true unless set, lets a blocking result be waived.
	Waivers *bool `yaml:"waivers"`
	// SelfApproval lets an author label or waive their own pull request.
	SelfApproval bool `yaml:"self_approval"`

	// tree is the revision that the policy was read at. Scripts, dialect markers
	// and ignore files are read there too.
	tree change.Tree
	file string // where ours is, or would be
}

// PlanSettings are a policy's "plan" key.
type PlanSettings struct {
	Guardrails []guardrail.Guardrail `yaml:"guardrails"`
}

// Levels returns the policy's settings for built-in rules.
func (p *Policy) Levels() report.Levels {
	levels := make(report.Levels, len(p.Rules))
	for rule, level := range p.Rules {
		levels[string(rule)] = level
	}
	return levels
}

// SpecGate returns the spec gate as the policy sets it up.
func (p *Policy) SpecGate() spec.Gate {
	return spec.Gate{Settings: p.Spec, Levels: p.Levels(), Policy: p.tree}
}

// GuardrailGate returns the gate of the execute guardrails. The model may be nil.
func (p *Policy) GuardrailGate(model guardrail.Model) guardrail.Gate {
	return guardrail.Gate{Settings: p.Execute, Policy: p.tree, SelfApproval: p.SelfApproval, Read: english.Read, Model: model}
}

// CompletionGate returns the completion gate as the policy sets it up.
func (p *Policy) CompletionGate() completion.Gate {
	return completion.Gate{Settings: p.Completion, Levels: p.Levels(), Policy: p.tree}
}

// StepsGate returns the steps gate as the policy sets it up.
func (p *Policy) StepsGate() steps.Gate {
	return steps.Gate{Settings: p.Steps, Levels: p.Levels()}
}

// Scripts returns the scripts that the policy names.
func (p *Policy) Scripts() []script.Path {
	var paths []script.Path
	for _, c := range p.Spec.Custom {
		paths = append(paths, c.Script)
	}
	for _, g := range slices.Concat(p.Execute.Guardrails, p.Plan.Guardrails) {
		paths = append(paths, g.Script)
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path script.Path) bool { return path == "" })
}

// AllowsWaivers reports whether a blocking result can be waived.
func (p *Policy) AllowsWaivers() bool { return p.Waivers == nil || *p.Waivers }

// BuiltinRules describes the rules that the "rules" key accepts.
func BuiltinRules() []report.Rule {
	return slices.Concat([]report.Rule{policyValid, policyLoosened}, spec.Rules(), plan.Rules(), completion.Rules(), steps.Rules(), agentrun.Rules())
}

type builtinRule string

func (r *builtinRule) UnmarshalText(text []byte) error {
	if rules := report.IDs(BuiltinRules()); !slices.Contains(rules, string(text)) {
		return fmt.Errorf("%q is not a built-in rule; %s", text, data.Suggest(string(text), rules))
	}
	*r = builtinRule(text)
	return nil
}

// formatVersion is the one version of the policy format so far.
const formatVersion = 1

type version int

func (v *version) UnmarshalText(text []byte) error {
	if string(text) != strconv.Itoa(formatVersion) {
		return fmt.Errorf(`this Gatepost reads policy version %d, not %q; upgrade it, or set "version: %[1]d"`, formatVersion, text)
	}
	*v = formatVersion
	return nil
}
