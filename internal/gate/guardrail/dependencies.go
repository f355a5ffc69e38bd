package guardrail

import "github.com/gatepost-action/gatepost/internal/change"

// Dependencies fails when a manifest gains a dependency without approval.
type Dependencies struct {
	// Manifests narrows the manifests that are read. The default is all.
	Manifests change.Patterns `yaml:"manifests,omitempty,flow"`
	// Allow lists names, in which * stands for any text, that need no approval.
	Allow    []string `yaml:"allow,omitempty,flow"`
	Approval Approval `yaml:"approval,omitempty"`
}

// An Approval is what lets a new dependency in.
type Approval string

// By default it is enough that the task description names the dependency.
const (
	ApprovalByName   Approval = "named"
	ApprovalByWaiver Approval = "waiver"
)
