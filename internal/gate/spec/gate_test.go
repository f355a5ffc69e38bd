package spec

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestChangeSelectsSpecs(t *testing.T) {
	c := changetest.New(changetest.Tree{"specs/old.md": "a", "specs/gone.md": "b", "draft.md": "c"}, changetest.Tree{
		"specs/old.md": "a", "specs/moved.md": "c", "specs/B.MD": "", "specs/ReadMe.md": "", "specs/x/tasks.md": "", "specs/archive/a.md": "",
		"specs/000-template.md": "", "specs/email-template.md": "", "app/a.spec.md": "", "rfc/a.md": "", "rfc/b.md": "", "rfc/a.png": "",
	})
	for _, tt := range []struct {
		settings Gate
		want     []string
	}{
		{Gate{}, []string{"app/a.spec.md", "specs/B.MD", "specs/email-template.md", "specs/moved.md"}},
		{Gate{Paths: change.MustPatterns("rfc/"), Except: change.MustPatterns("b.md")}, []string{"rfc/a.md"}},
	} {
		var got []string
		for _, r := range tt.settings.Check(c, gate.Env{}).Results {
			got = append(got, r.Subject)
		}
		if diff := cmp.Diff(tt.want, slices.Compact(got)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestFind(t *testing.T) {
	tree := changetest.Tree{"specs/a.md": "", "rfc/a.md": "", "rfc/README.md": "", "rfcs/b.md": ""}
	for folder, want := range map[string][]string{".": {"specs/a.md"}, "rfc": {"rfc/a.md"}, "none": nil} {
		if got, err := (Checker{}).Find(tree, folder); err != nil || !slices.Equal(got, want) {
			t.Errorf("Find(%q) = %v, %v; want %v", folder, got, err, want)
		}
	}
}

func TestFindingsGiveTheLineAndTakeThePolicysLevel(t *testing.T) {
	tree := changetest.Tree{"a.md": "\ufeff" + strings.ReplaceAll("---\nby: TBD\n---\n"+ready+"Ask <TBD>.\n", "\n", "\r\n")}
	levels := rule.Levels{"no_placeholder_tokens": "warning", "sections_filled": "off"}
	results := Checker{Env: gate.Env{Levels: levels}}.Files(tree, nil, []Draft{{Path: "a.md"}}).Results
	got := resultOf(results, noPlaceholderTokens).Findings
	if len(got) != 1 || got[0].Line != 17 || got[0].Source != "Ask <TBD>." || got[0].Severity != report.Warning {
		t.Errorf("findings: %+v", got)
	}
	if len(results) != len(rules)-1 || report.New(results).Verdict != report.Pass {
		t.Errorf("results: %+v", results)
	}
}

func TestSpecsThatCannotBeRead(t *testing.T) {
	tree := changetest.Tree{
		"big.md": strings.Repeat("a", MaxSize+1), "binary.md": "\x00\x01", "sub.md": changetest.Submodule, "link.md": changetest.Link("none"),
	}
	for _, name := range []string{"big.md", "binary.md", "absent.md"} {
		r := Checker{}.Files(tree, nil, []Draft{{Path: name}})
		if r.Verdict != report.NoVerdict || !strings.Contains(r.Results[0].Reason, name) {
			t.Errorf("%s: %+v", name, r)
		}
	}
	for _, name := range []string{"sub.md", "link.md"} {
		r := Checker{}.Files(tree, nil, []Draft{{Path: name}})
		if r.Verdict != report.Pass || r.Totals().Warnings != 1 || r.Totals().Passed != 0 {
			t.Errorf("%s: %+v", name, r)
		}
	}
}
