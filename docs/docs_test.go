// Package docs holds the manual. Its tests run the manual's examples.
package docs

import (
	"cmp"
	"io/fs"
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

// pages returns the README and every page of the manual.
func pages(t *testing.T) []string {
	t.Helper()
	all := []string{"../README.md"}
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".md" {
			all = append(all, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// An example is a fenced block.
type example struct {
	heading string // the nearest above it, without markup
	info    string // what follows the opening fence
	text    string
}

// A document is a page, split into its parts.
type document struct {
	examples []example
	anchors  []string // of its headings, as GitHub makes them
	prose    string   // all but the examples
}

var notInAnchor = regexp.MustCompile(`[^\w -]`)

func read(t *testing.T, page string) (d document) {
	t.Helper()
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	var heading, fence string
	for line := range strings.Lines(string(data)) {
		switch info := strings.TrimLeft(line, "`"); {
		case fence != "" && strings.TrimSpace(line) == fence:
			fence = ""
		case fence != "":
			d.examples[len(d.examples)-1].text += line
		case strings.HasPrefix(line, "```"):
			fence = strings.TrimSuffix(line, info)
			d.examples = append(d.examples, example{heading: heading, info: strings.TrimSpace(info)})
		case strings.HasPrefix(line, "#"):
			heading = strings.Trim(line, "#` \r\n")
			d.anchors = append(d.anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-"))
		default:
			d.prose += line
		}
	}
	return d
}

func first(t *testing.T, page, info string) string {
	t.Helper()
	all := read(t, page).examples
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
	keys := []string{"version", "rules", "spec", "execute", "plan", "completion", "steps", "waivers", "self_approval"}
	for _, page := range pages(t) {
		for _, e := range read(t, page).examples {
			if key, _, _ := strings.Cut(e.text, ":"); e.info == "yaml" && slices.Contains(keys, key) {
				if _, err := policy.Parse(page, []byte(e.text)); err != nil {
					t.Errorf("under %q: %v", e.heading, err)
				}
			}
		}
	}
}

func TestCookbook(t *testing.T) {
	for _, recipe := range read(t, "guides/cookbook.md").examples {
		text := "execute:\n  guardrails:\n    " + strings.ReplaceAll(recipe.text, "\n", "\n    ")
		p, err := policy.Load(changetest.Tree{policy.DefaultFile: text}, "")
		if err != nil {
			t.Errorf("%s: %v", recipe.heading, err)
		} else if r := p.Guardrails().Test(nil)[0]; r.Status != report.Passed {
			t.Errorf("%s: %+v", recipe.heading, r)
		}
	}
}

// TestLinks follows every relative link, and checks that some other page links to each page.
func TestLinks(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^:#)\s]*)(?:#([^)\s]+))?\)`)
	linked := map[string]bool{}
	for _, page := range pages(t) {
		for _, m := range link.FindAllStringSubmatch(read(t, page).prose, -1) {
			target, anchor := filepath.Join(filepath.Dir(page), cmp.Or(m[1], filepath.Base(page))), m[2]
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(read(t, target).anchors, anchor) {
				t.Errorf("%s: broken link %s", page, m[0])
			} else if target != page {
				linked[strings.TrimPrefix(filepath.ToSlash(target), "../docs/")] = true
			}
		}
	}
	for _, page := range pages(t) {
		if !linked[filepath.ToSlash(page)] {
			t.Errorf("no other page links to %s", page)
		}
	}
}
