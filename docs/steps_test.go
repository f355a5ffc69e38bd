package docs

import (
	"testing"

	"github.com/gatepost-action/gatepost/internal/gate/steps"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestStepRules(t *testing.T) {
	eachRule(t, "steps.md", report.IDs(steps.Rules()), func(text string) []report.Result {
		return steps.Gate{}.Change(changetest.New(nil, map[string]string{"agents/a.md": text})).Results
	})
}
