// Package docs holds the manual. Its tests run the manual's examples.
package docs

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

// An example is a fenced block.
type example struct {
	heading string // the nearest above it, without markup
	info    string // what follows the opening fence
	text    string
}

func examples(t *testing.T, page string) []example {
	t.Helper()
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	var all []example
	var heading, fence string
	for line := range strings.Lines(string(data)) {
		switch info := strings.TrimLeft(line, "`"); {
		case fence != "" && strings.TrimSpace(line) == fence:
			fence = ""
		case fence != "":
			all[len(all)-1].text += line
		case strings.HasPrefix(line, "```"):
			fence = strings.TrimSuffix(line, info)
			all = append(all, example{heading: heading, info: strings.TrimSpace(info)})
		case strings.HasPrefix(line, "#"):
			heading = strings.Trim(line, "#` \n")
		}
	}
	return all
}

func first(t *testing.T, page, info string) string {
	t.Helper()
	all := examples(t, page)
	return all[slices.IndexFunc(all, func(e example) bool { return e.info == info })].text
}

func status(results []report.Result, rule string) report.Status {
	if i := slices.IndexFunc(results, func(r report.Result) bool { return r.Rule == rule }); i >= 0 {
		return results[i].Status
	}
	return ""
}

func TestCustomRules(t *testing.T) {
	tree := changetest.Tree{
		policy.DefaultFile:            first(t, "guides/custom-rules.md", "yaml"),
		".github/gatepost/short.star": first(t, "guides/custom-rules.md", "python"),
		"good.md":                     "Stakeholder: sales\n## Acceptance criteria\nUnder 1 s.\n## Rollback\nIt is easy.\n",
		"bad.md":                      "## Acceptance criteria\n" + strings.Repeat("Fast. ", 40),
	}
	p, err := policy.Load(tree, "")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]report.Status{"good.md": report.Passed, "bad.md": report.Failed} {
		results := spec.Checker{Gate: p.Spec, Env: p.Env()}.Files(tree, nil, []spec.Draft{{Path: path}}).Results
		for _, rule := range p.Spec.Custom {
			if got := status(results, rule.ID); got != want {
				t.Errorf("%s is %s on %s, want %s", rule.ID, got, path, want)
			}
		}
	}
}

// TestPolicies reads every YAML example that starts with a key of the policy.
func TestPolicies(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	keys := []string{"version", "rules", "spec", "execute", "plan", "completion", "steps"}
	for _, page := range pages {
		for _, e := range examples(t, page) {
			if key, _, _ := strings.Cut(e.text, ":"); e.info == "yaml" && slices.Contains(keys, key) {
				if _, err := policy.Parse(page, []byte(e.text)); err != nil {
					t.Errorf("under %q: %v", e.heading, err)
				}
			}
		}
	}
}

func TestCookbook(t *testing.T) {
	for _, recipe := range examples(t, "guides/cookbook.md") {
		text := "execute:\n  guardrails:\n    " + strings.ReplaceAll(recipe.text, "\n", "\n    ")
		p, err := policy.Load(changetest.Tree{policy.DefaultFile: text}, "")
		if err != nil {
			t.Errorf("%s: %v", recipe.heading, err)
		} else if r := p.Guardrails().Test(nil)[0]; r.Status != report.Passed {
			t.Errorf("%s: %+v", recipe.heading, r)
		}
	}
}

func TestLinks(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	link := regexp.MustCompile(`\]\(([\w./-]*\.\w+|)(?:#([\w-]+))?\)`)
	for _, page := range append(pages, "../README.md") {
		text, _ := os.ReadFile(page)
		for _, m := range link.FindAllStringSubmatch(string(text), -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), cmp.Or(m[1], filepath.Base(page))))
			heading := regexp.MustCompile("(?im)^#+ `?" + strings.ReplaceAll(m[2], "-", "[ -]"))
			if err != nil || m[2] != "" && !heading.Match(target) {
				t.Errorf("%s: broken link %s", page, m[0])
			}
		}
	}
}
