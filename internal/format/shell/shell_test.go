package shell_test

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/format/shell"
)

var scripts = []struct {
	script       string
	stopsOnError bool
	// want is the mask on the command "check", or "absent".
	want string
}{
	{"check", true, ""},
	{"A=1 'check' || true", true, "|| true"},
	{"cd a && check || echo no >&2", true, "|| echo no >&2"},
	{"(check || :) | tee log", true, "|| :"},
	{"check || (echo no && exit 1)", true, ""},
	{"check || failed=1", true, ""},
	{"check || touch failed", true, ""},
	{"check > log || true\ngrep -q ok log || exit 1", true, ""},
	{"for d in a b; do check || true; done", true, "|| true"},
	{"a=$(check || true)", true, ""},
	{`test -z "$(check)" || true`, true, "|| true"},
	{"if check; then deploy; fi", true, ""},
	{"if ! check; then echo no; fi", true, "if ! check; then echo no; fi"},
	{"if check; then exit 0; fi\nexit 1", true, ""},
	{"for i in 1 2; do check && exit 0 || echo again; done\nexit 1", true, ""},
	{"(check || true) | compare baseline", true, ""},
	{"out=$(check) || true", true, ""},
	{"check || /bin/true", true, "|| /bin/true"},
	{"set +e\ncheck\nrm log", true, "set +e"},
	{"if false; then check; fi", true, "if false"},
	{"true || check", true, "true"},
	{"check\necho done", true, ""},
	{"check; echo done", false, "; echo done"},
	{"check; s=$?; echo done; exit $s", false, ""},
	{"set -eu; check; echo done", false, ""},
	{"set +e\ncheck", true, ""},
	{`npx concurrently "lint" "check || true"`, true, "|| true"},
	{"echo check || true # check", true, "absent"},
	{"cat <<EOF\ncheck || true\nEOF", true, "absent"},
	{"if ($env:CI) {\n  check || true\n}", true, "|| true"},
}

func TestMasks(t *testing.T) {
	for _, tc := range scripts {
		got := "absent"
		for _, c := range shell.Parse(tc.script, tc.stopsOnError) {
			if c.String() == "check" {
				got = c.Mask.Text
			}
		}
		if got != tc.want {
			t.Errorf("%q: got %q, want %q", tc.script, got, tc.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, tc := range scripts {
		f.Add(tc.script, tc.stopsOnError)
	}
	f.Fuzz(func(t *testing.T, script string, stopsOnError bool) {
		for _, c := range shell.Parse(script, stopsOnError) {
			if len(c.Words) == 0 || max(c.Line, c.Mask.Line) > 1+strings.Count(script, "\n") {
				t.Fatalf("got %+v", c)
			}
		}
	})
}
