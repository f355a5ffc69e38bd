package policy_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

// loosenings returns what policy_loosened says of an edit to the policy.
func loosenings(t *testing.T, before, after string) (messages []string) {
	t.Helper()
	c := changetest.New(changetest.Tree{policy.DefaultFile: before}, changetest.Tree{policy.DefaultFile: after})
	_, r, err := (policy.Parents{}).Resolve(c, c.Base, "")
	if err != nil || len(r.Results) != 2 || r.Results[0].Status != report.Passed {
		t.Fatalf("%q: got %+v, %v", after, r, err)
	}
	for _, f := range r.Results[1].Findings {
		messages = append(messages, f.Message)
	}
	return messages
}

func TestTurningAGateOffIsReported(t *testing.T) {
	byGate := map[report.Gate][]string{}
	for _, r := range catalog.Rules() {
		if !r.Fixed {
			byGate[r.Gate] = append(byGate[r.Gate], "this change turns off `"+r.ID+"`")
		}
	}
	for name, want := range byGate {
		off := "rules: {" + string(name) + ": off}"
		if got := loosenings(t, "version: 1", off); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", off, got, want)
		}
	}
	if got := loosenings(t, "rules: {spec: off}", "version: 1"); got != nil {
		t.Errorf("turning a gate on gives %q", got)
	}
	got := loosenings(t, "version: 1", "rules: {spec: off, no_todo_markers: error}")
	if len(got) != len(byGate["spec"])-1 || slices.Contains(got, "this change turns off `no_todo_markers`") {
		t.Errorf("with one rule kept on: got %q", got)
	}
}

var errOffline = errors.New("offline")

// offlineTree cannot fetch one path.
type offlineTree struct {
	change.Tree
	path string
}

func (t offlineTree) Stat(path string) (change.Entry, error) {
	if path == t.path {
		return change.Entry{}, errOffline
	}
	return t.Tree.Stat(path)
}

// The change repairs the policy, so taking the failure for a broken or absent file would give a verdict.
func TestAFailedFetchIsAnError(t *testing.T) {
	c := changetest.New(changetest.Tree{policy.DefaultFile: "a: [", ".sdlc/x": ""}, changetest.Tree{policy.DefaultFile: "version: 1"})
	for _, path := range []string{policy.DefaultFile, ".sdlc/config.json"} {
		if _, _, err := (policy.Parents{}).Resolve(c, offlineTree{c.Base, path}, ""); !errors.Is(err, errOffline) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestExplainWritesAPolicyThatLoads(t *testing.T) {
	load := func(text string) *policy.Policy {
		p, err := policy.Load(change.MemoryTree{policy.DefaultFile: text}, "")
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		return p
	}
	var out strings.Builder
	if err := load(item("description: Never edit vendor/. Never edit dist/.")).Explain(&out); err != nil {
		t.Fatal(err)
	}
	guardrails := load(out.String()).Execute.Guardrails
	for _, name := range []string{"vendor/a", "dist/a"} {
		if !slices.ContainsFunc(guardrails, func(g guardrail.Guardrail) bool { return g.Forbid.Paths.Match(name) }) {
			t.Errorf("no check forbids %s in\n%s", name, &out)
		}
	}
}
