package action

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/action/publish"
	"github.com/gatepost-action/gatepost/internal/report"
)

func TestActionFileMatchesTheCode(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile("../../action.yml")
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Inputs, Outputs map[string]struct{ Default string }
	}
	if err := yaml.Unmarshal(data, &file); err != nil {
		t.Fatal(err)
	}
	declared, used := map[string]string{}, map[string]string{}
	for id, in := range file.Inputs {
		declared["input "+id] = in.Default
	}
	for id := range file.Outputs {
		declared["output "+id] = ""
	}
	for _, in := range new(inputs).table() {
		used["input "+in.id] = in.fallback
	}
	used["input github-token"] = "${{ github.token }}" // only the runner can supply it
	for _, out := range outputs(report.New(nil), publish.Result{}) {
		used["output "+out.id] = ""
	}
	if diff := cmp.Diff(used, declared); diff != "" {
		t.Errorf("-code +action.yml:\n%s", diff)
	}
}

func TestBadInputsAreAllReportedAndLeftAtTheirDefaults(t *testing.T) {
	t.Parallel()
	bad := with{"github-token": "a b", "config": "../x.yml", "check-name": "a\tb", "fail-on": "all", "timeout": "-1s", "model-sees": "all"}
	got, err := readInputs(func(id string) string { return bad[id] })
	for id := range bad {
		if err == nil || !strings.Contains(err.Error(), "input `"+id+"`: ") {
			t.Errorf("%s is not reported in: %v", id, err)
		}
	}
	if defaults, _ := readInputs(func(string) string { return "" }); got != defaults {
		t.Errorf("got %+v, want %+v", got, defaults)
	}
}
