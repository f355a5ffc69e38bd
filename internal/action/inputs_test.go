package action

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/gatepost-action/gatepost/internal/action/publish"
	"github.com/gatepost-action/gatepost/internal/report"
)

func TestActionFileMatchesTheCode(t *testing.T) {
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
	for _, out := range outputs(report.New(nil), publish.Receipt{}) {
		used["output "+out.id] = ""
	}
	if diff := cmp.Diff(used, declared); diff != "" {
		t.Errorf("-code +action.yml:\n%s", diff)
	}
}
