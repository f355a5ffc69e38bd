package gatepost_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost"
)

func specIn(t *testing.T, text, policy string) (string, gatepost.Options) {
	t.Helper()
	root := t.TempDir()
	path := filepath.Join(root, "a.md")
	if err := errors.Join(os.WriteFile(path, []byte(text), 0o600), os.Mkdir(filepath.Join(root, ".github"), 0o700),
		os.WriteFile(filepath.Join(root, ".github", "gatepost.yml"), []byte(policy), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path, gatepost.Options{Root: root}
}

func TestRefusalKeepsProgress(t *testing.T) {
	path, opts := specIn(t, "# A\r\n", "")
	_, err := gatepost.RefuseToAdvance(t.Context(), path, func(_ context.Context, text string, _ *gatepost.Report) (string, error) {
		return text + "More.\n", nil
	}, opts)
	e, ok := errors.AsType[*gatepost.UnresolvedError](err)
	if !ok || e.Iterations != 3 || !strings.Contains(e.Error(), "out_of_scope_present") {
		t.Errorf("got %v", err)
	}
	if data, _ := os.ReadFile(path); string(data) != "# A\r\n"+strings.Repeat("More.\r\n", 3) {
		t.Errorf("the file holds %q", data)
	}
}

func TestPolicyApplies(t *testing.T) {
	path, opts := specIn(t, ready+"\nTODO: decide.\n", "rules: {no_todo_markers: warning}")
	if _, err := gatepost.RefuseToAdvance(t.Context(), path, nil, opts); err != nil {
		t.Error(err)
	}
}

func TestPanickingRuleFailsAlone(t *testing.T) {
	path, opts := specIn(t, ready, "")
	opts.Rules = []gatepost.Rule{{ID: "broken", Check: func(_, _ string) ([]gatepost.Finding, error) { panic("oops") }}}
	r, err := gatepost.Evaluate(t.Context(), path, opts)
	if err != nil {
		t.Fatal(err)
	}
	if r.Passed || r.Results[0].Status != "passed" || r.Results[len(r.Results)-1].Status != "failed" {
		t.Errorf("got %+v", r)
	}
}

func TestBadRuleIDs(t *testing.T) {
	path, opts := specIn(t, ready, "spec: {custom: [{id: theirs, section: Rollback}]}")
	check := func(_, _ string) ([]gatepost.Finding, error) { return nil, nil }
	for _, id := range []string{"", "no_todo_markers", "theirs", "mine"} {
		opts.Rules = []gatepost.Rule{{ID: "mine", Check: check}, {ID: id, Check: check}}
		if _, err := gatepost.Evaluate(t.Context(), path, opts); err == nil || !strings.Contains(err.Error(), `"`+id+`"`) {
			t.Errorf("%q: got %v", id, err)
		}
	}
}

func TestCancelled(t *testing.T) {
	path, opts := specIn(t, ready, "")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := gatepost.Evaluate(ctx, path, opts); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
