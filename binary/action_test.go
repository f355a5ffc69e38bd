// Package binary_test generates and tests the composite action in this folder.
package binary_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
)

var update = flag.Bool("update", false, "rewrite action.yml")

const header = `# Generated from ../action.yml by "go test ./binary -update". Do not edit.
name: Gatepost binary
description: Runs Gatepost from a release's binary, on macOS, Windows and runners without Docker.
`

const step = `
runs:
  using: composite
  steps:
    - id: gatepost
      shell: bash
      run: 'exec "$BASH" "${GITHUB_ACTION_PATH//\\//}/run"'
      env:
`

type parameter struct{ Description, Default string }

func TestActionMatchesTheRootAction(t *testing.T) {
	var root struct{ Inputs, Outputs map[string]parameter }
	if err := yaml.Unmarshal(read(t, "../action.yml"), &root); err != nil {
		t.Fatal(err)
	}
	want := composite(root.Inputs, root.Outputs)
	if *update {
		write(t, "action.yml", want)
	}
	if diff := cmp.Diff(want, string(read(t, "action.yml"))); diff != "" {
		t.Errorf("action.yml is out of date; run go test ./binary -update (-want +got):\n%s", diff)
	}
}

// composite returns the action's metadata. The runner gives a composite action no INPUT_ variables, so its step sets them.
func composite(inputs, outputs map[string]parameter) string {
	var b, env strings.Builder
	b.WriteString(header + "\ninputs:\n")
	for _, id := range slices.Sorted(maps.Keys(inputs)) {
		fmt.Fprintf(&b, "  %s:\n    description: %q\n", id, inputs[id].Description)
		if fallback := inputs[id].Default; fallback != "" {
			fmt.Fprintf(&b, "    default: %q\n", fallback)
		}
		fmt.Fprintf(&env, "        INPUT_%s: ${{ inputs.%s }}\n", strings.ToUpper(id), id)
	}
	b.WriteString("\noutputs:\n")
	for _, id := range slices.Sorted(maps.Keys(outputs)) {
		fmt.Fprintf(&b, "  %s:\n    description: %q\n    value: ${{ steps.gatepost.outputs.%[1]s }}\n", id, outputs[id].Description)
	}
	return b.String() + step + env.String()
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
