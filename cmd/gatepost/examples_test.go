package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// TestRuleExamples runs each example as its page shows it.
func TestRuleExamples(t *testing.T) {
	for _, r := range catalog.Rules() {
		t.Run(r.ID, func(t *testing.T) {
			t.Parallel()
			bad := faultsOf(r, runExample(t, r.Example, r.Example.Bad, ""))
			if len(bad) == 0 || bad[0].Severity != r.Default {
				t.Errorf("the failing example gives %+v, want a fault of severity %s", bad, r.Default)
			}
			if good := faultsOf(r, runExample(t, r.Example, r.Example.Good, "")); len(good) > 0 {
				t.Errorf("the passing example gives %+v", good)
			}
		})
	}
}

// TestEveryCommandHonoursLevels sets each rule's level, by its own name and by its gate's, for the command of its example.
func TestEveryCommandHonoursLevels(t *testing.T) {
	for _, r := range catalog.Rules() {
		if r.Fixed {
			continue
		}
		for setting, want := range map[string]report.Severity{
			r.ID + ": off":                                "",
			string(r.Gate) + ": off":                      "",
			string(r.Gate) + ": warning":                  report.Warning,
			string(r.Gate) + ": off, " + r.ID + ": error": report.Error,
		} {
			t.Run(r.ID+"/"+setting, func(t *testing.T) {
				t.Parallel()
				var got report.Severity
				for _, result := range faultsOf(r, runExample(t, r.Example, r.Example.Bad, "rules: {"+setting+"}\n")) {
					got = result.Severity
				}
				if got != want {
					t.Errorf("the severity is %q, want %q", got, want)
				}
			})
		}
	}
}

func faultsOf(r rule.Info, results []report.Result) (faults []report.Result) {
	for _, result := range results {
		if result.Rule == r.ID && result.Gate == r.Gate && result.Status != report.Passed {
			faults = append(faults, result)
		}
	}
	return faults
}

// runExample commits a change over what is given, and returns the results. Levels is put at the top of the policy.
func runExample(t *testing.T, e rule.Example, change rule.Files, levels string) []report.Result {
	base, head := saved(e.Given), saved(change)
	if levels != "" {
		base[policy.DefaultFile] = levels + base[policy.DefaultFile]
		if text, changed := head[policy.DefaultFile]; changed && !strings.Contains(e.Run, "--policy-ref") {
			head[policy.DefaultFile] = levels + text
		}
	}
	repo := gittest.New(t, base, head)
	cmd := gatepost(t, repo.Dir, append(strings.Fields(e.Run), "--format", "json")...)
	var stderr strings.Builder
	var out []byte
	var err error
	if e.Run == "action" {
		server := githubtest.New(t, repo, githubtest.Options{})
		job := server.Job(server.PullRequestEvent("pull_request"), map[string]string{"report-file": "report.json"})
		cmd.Args, cmd.Env = cmd.Args[:2], append(cmd.Env, job.Environ()...)
		stderr.WriteString(output(t, cmd))
		out, err = os.ReadFile(filepath.Join(job.Workspace, "report.json"))
	} else {
		cmd.Stderr = &stderr
		out, err = cmd.Output()
	}
	var r report.Report
	if json.Unmarshal(out, &r) != nil {
		t.Fatalf("gatepost %s gave no report: %v\n%s%s", e.Run, err, out, &stderr)
	}
	return r.Results
}

func saved(files rule.Files) gittest.Files {
	withNewlines := gittest.Files{}
	for name, text := range files {
		withNewlines[name] = strings.TrimSuffix(text, "\n") + "\n"
	}
	return withNewlines
}
