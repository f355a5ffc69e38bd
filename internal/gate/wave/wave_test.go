package wave

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/plan"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

// secondWave returns wave 2 of a plan at path. Its only task, on line 3, declares files.
func secondWave(path string, files ...string) plan.Stage {
	first := &plan.Task{Number: 1, Line: 1, Files: []plan.File{{Path: "first.go"}}}
	second := &plan.Task{Number: 2, Line: 3}
	for _, name := range files {
		second.Files = append(second.Files, plan.File{Path: name})
	}
	return plan.Stage{Plan: &plan.Plan{Path: path}, Name: "wave 2", Tasks: []*plan.Task{second}, Earlier: []*plan.Task{first}}
}

func added(name string) change.File { return change.File{Path: name, Status: change.Added} }

func renamed(from, to string) change.File {
	return change.File{OldPath: from, Path: to, Status: change.Renamed}
}

func findings(r *report.Report) (list []string) {
	for _, result := range r.Results {
		for _, f := range result.Findings {
			list = append(list, fmt.Sprintf("%s %s %s:%d gone=%t", f.Severity, result.Rule, f.Path, f.Line, f.Gone))
		}
	}
	return list
}

func TestCheck(t *testing.T) {
	const nothingDone = "error declared_files_changed plan.md:3 gone=false"
	for name, tt := range map[string]struct {
		files []change.File
		want  []string
	}{
		"one declared file is enough": {[]change.File{added("tax.go")}, nil},
		"a file matches a glob":       {[]change.File{added("docs/tax.md")}, nil},
		"the plan and earlier waves":  {[]change.File{added("first.go"), added("plan.md"), added("tax.go")}, nil},
		"an empty change":             {nil, []string{nothingDone}},
		"only an earlier wave":        {[]change.File{added("first.go")}, []string{nothingDone}},
		"an undeclared file":          {[]change.File{added("x.go")}, []string{nothingDone, "warning only_declared_files x.go:0 gone=false"}},
		"renamed to an undeclared":    {[]change.File{renamed("tax.go", "x.go")}, []string{"warning only_declared_files x.go:0 gone=false"}},
		"renamed from an undeclared":  {[]change.File{renamed("x.go", "tax.go")}, []string{"warning only_declared_files x.go:0 gone=true"}},
	} {
		r := Check(secondWave("plan.md", "tax.go", "docs/*.md"))(&change.Change{Files: tt.files}, gate.Env{})
		if diff := cmp.Diff(tt.want, findings(r)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAPlanOutsideTheRepositoryHasNoLocation(t *testing.T) {
	r := Check(secondWave(t.TempDir(), "tax.go"))(&change.Change{}, gate.Env{})
	f := r.Results[0].Findings[0]
	if f.Path != "" || f.Line != 0 || f.Message != "none of the files that wave 2 declares has changed: `tax.go`" {
		t.Errorf("got %+v", f)
	}
}

func TestAWaveWithoutFilesIsNotEvaluated(t *testing.T) {
	r := Check(secondWave("plan.md"))(&change.Change{Files: []change.File{added("x.go")}}, gate.Env{})
	if len(r.Results) != len(Rules()) {
		t.Fatalf("got %+v", r.Results)
	}
	for _, result := range r.Results {
		if result.Status != report.NotEvaluated || result.Reason != "wave 2 declares no files" {
			t.Errorf("got %+v", result)
		}
	}
}

func TestLevelsApply(t *testing.T) {
	env := gate.Env{Levels: rule.Levels{"declared_files_changed": "off", "only_declared_files": "error"}}
	r := Check(secondWave("plan.md", "tax.go"))(&change.Change{Files: []change.File{added("x.go")}}, env)
	if diff := cmp.Diff([]string{"error only_declared_files x.go:0 gone=false"}, findings(r)); diff != "" || r.Verdict != report.Fail {
		t.Errorf("verdict %s: %s", r.Verdict, diff)
	}
}
