package policy_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

const sealing = "{locked: [sealed], execute: {guardrails: [{id: sealed, forbid: {paths: [sealed/]}}]}}"

// messagesOf returns what the failed results of one rule say.
func messagesOf(r *report.Report, id string) (messages []string) {
	for _, result := range r.Results {
		for _, f := range result.Findings {
			if result.Rule == id && result.Status == report.Failed {
				messages = append(messages, f.Message)
			}
		}
	}
	return messages
}

func TestARepairIsHeldToTheBrokenPolicysParents(t *testing.T) {
	for name, broken := range map[string]string{
		"unknown key":       "extends: org/a\nwaiver: false\n",
		"one mapping":       `{"waiver": false, "extends": ["org/a"]}`,
		"open bracket":      "rules: [\nextends: org/a # shared\n",
		"list":              "extends:\n  # shared\n  - org/a\n\nrules: [\n",
		"list with CRLF":    "\ufeffextends:\r\n- org/a\r\nrules: [\r\n",
		"stray indentation": "extends: org/a\n  waivers: false\n",
		"one bad name":      "extends: [org, org/a]\n",
		"duplicate id":      "extends: org/a\nexecute: {guardrails: [{id: a, description: A.}, {id: a, description: B.}]}\n",
		"a lock on nothing": "extends: org/a\nlocked: [nothing]\n",
		"a second document": "extends: org/a\n---\nwaivers: false\n",
	} {
		c := changetest.New(change.MemoryTree{policy.DefaultFile: broken}, change.MemoryTree{policy.DefaultFile: "version: 1", "sealed/a": "a\n"})
		r, err := engine.Check(c, c.Base, "", engine.Options{Parents: policy.Parents{Remote: neighbours{"org/a": sealing}}})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		want := []string{"this change no longer extends `org/a/.github/gatepost.yml`"}
		if loosened := messagesOf(r, "policy_loosened"); messagesOf(r, "sealed") == nil || !slices.Equal(loosened, want) {
			t.Errorf("%s: got %+v", name, r.Results)
		}
	}
}

func TestABrokenPolicyIsNamedBeforeItsUnreadableParent(t *testing.T) {
	files := change.MemoryTree{policy.DefaultFile: "extends: org/gone\nwaiver: false\n"}
	c := changetest.New(files, files)
	parents := policy.Parents{Remote: neighbours{}}
	_, loadErr := parents.Load(files, "")
	_, _, resolveErr := parents.Resolve(c, c.Base, "")
	for _, err := range []error{loadErr, resolveErr} {
		if fault, ok := errors.AsType[*policy.Error](err); !ok || fault.Line != 2 {
			t.Errorf("got %v, want the fault on line 2", err)
		}
	}
}

func TestAParentMayRetireAGuardrailThatAChildAmends(t *testing.T) {
	const plain, amending = "extends: org/a\n", "extends: org/a\nexecute: {guardrails: [{id: retired, severity: warning}]}\n"
	for _, test := range []struct {
		name, before, after string
		want                report.Verdict
	}{
		{"untouched", amending, amending, report.Pass},
		{"edited elsewhere", amending, "# ours\n" + amending, report.Pass},
		{"newly written", plain, amending, report.Fail},
	} {
		c := changetest.New(change.MemoryTree{policy.DefaultFile: test.before}, change.MemoryTree{policy.DefaultFile: test.after})
		r, err := engine.Check(c, c.Base, "", engine.Options{Parents: policy.Parents{Remote: neighbours{"org/a": sealing}}})
		if err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		said := strings.Join(append(messagesOf(r, "policy_valid"), r.Notes...), "\n")
		if r.Verdict != test.want || !strings.Contains(said, "no parent has a guardrail `retired`") {
			t.Errorf("%s: got %s, and %q", test.name, r.Verdict, said)
		}
	}
}
