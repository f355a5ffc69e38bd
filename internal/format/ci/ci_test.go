package ci_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/format/ci"
)

var samples = []struct {
	path, text string
	want       []string
}{
	{".github/workflows/ci.yaml", `on: push
jobs:
  a:
    steps:
      - uses: retry/retry@v1
        with: {command: go vet}
      - name: Test
        continue-on-error: True
        run: |-
          cd ${{ matrix.dir }}
          go test
`, []string{
		"5 {step  a} retry/retry { 0}", "6 {step  a} go vet { 0}",
		"10 {step Test a} cd $matrix_dir {continue-on-error: true 8}", "11 {step Test a} go test {continue-on-error: true 8}",
	}},
	{".github/actions/check/action.yml", "runs:\n  steps:\n    - run: tsc || true\n", []string{
		"3 {step  runs} tsc {|| true 3}", "3 {step  runs} true { 0}",
	}},
	{"package.json", "{\"scripts\": {\n\"a\": \"old\",\n\"a\": \"new\"}}", []string{"3 {script a } new { 0}"}},
	{"rules.mk", "A := b:c\ntest lint: deps\n\t-@$(GO) vet $$PKG $(if $(V),-v)\nifdef CI\n\tgo \\\n\t test\nendif\n", []string{
		"2 {target test lint } make deps { 0}", "3 {target test lint } ${GO} vet $PKG ${_} {- 3}", "5 {target test lint } go test { 0}",
	}},
}

func TestParse(t *testing.T) {
	for _, s := range samples {
		f, err := ci.Parse(s.path, s.text)
		var got []string
		for _, c := range f.Commands {
			got = append(got, fmt.Sprintf("%d {%s %s %s} %s %v", c.Line, c.Place.Kind, c.Place.Name, c.Place.Job, c, c.Mask))
		}
		if diff := cmp.Diff(s.want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", s.path, err, diff)
		}
	}
}

func FuzzParse(f *testing.F) {
	for i, s := range samples {
		f.Add(uint8(i), s.text)
	}
	f.Fuzz(func(t *testing.T, sample uint8, text string) {
		file, _ := ci.Parse(samples[int(sample)%len(samples)].path, text)
		for _, c := range file.Commands {
			if len(c.Words) == 0 || c.Line < 1 {
				t.Fatalf("got %+v", c)
			}
		}
	})
}
