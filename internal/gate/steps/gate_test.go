package steps

import (
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/paths"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestRead(t *testing.T) {
	const a, x = "<step name=a>Do.</step>\n", "<step name=x>\n"
	for _, tt := range []struct {
		text, names string
		violations  int
	}{
		{"    <STEP if='n > 1'\n Name = \"a\">Do.</Step >\n<step name=b/>", "a b", 0},
		{"<step id=1>Do.</step>\n<step n=2 name=b>Do.</step>\n<step n=3>Do.</step>", "1 b 3", 0},
		{"<step id=1>Do.</step>\n<step id=1>Do.</step>", "1 1", 1},
		{"<steps>\nEach <step> of `<step name=x>` in <process>.\n" + a + "</steps>", "a", 0},
		{"---\nabout: " + x + "---\n<!--\n\n```\n" + x + "-->" + a, "a", 0},
		{"<step name=a>\n```\n" + x + "```\n</step>", "a", 0},
		{"````\n```\n" + x + "```\n" + x + "````\n" + a, "a", 0},
		{"<step name=a>\n```md\n```sh\n" + x + "```\n```\n</step>\n```\n" + x + "```", "a", 0},
		{"- ~~~\n  " + x + "  ~~~\n```\n<!--\n" + a, "a", 0},
		{"A `wrapped\nspan` and `<step name=x>`, then a stray `\n" + a + "`", "a", 0},
		{"<process>\n" + a + "</process><execution_flow>" + a + "</execution_flow>" + a, "a a a", 0},
		{"<step name=b>\n" + a + "</step>", "b a", 0},
		{a + a, "a a", 1},
		{"<step name=a>\n```sh\nls\n</step>\n<step name=a>\n```sh\nls\n```\n</step>", "a a", 1},
		{"<step name=a>\nWrap it in <step> and </step> tags.\n</step>", "a", 0},
		{x + a, "x a", 1},
		{a + "</step>", "a", 1},
		{"<process>\n" + a, "a", 1},
		{"<step name=\"b>\nDo.</step>\n<step name=\"a\"/>", " a", 1},
	} {
		agent := parse(tt.text)
		var names []string
		for _, s := range agent.steps {
			names = append(names, s.name)
		}
		if got, violations := strings.Join(names, " "), findMalformedSteps(agent); got != tt.names || len(violations) != tt.violations {
			t.Errorf("%q has steps %q and faults %v, want %q and %d", tt.text, got, violations, tt.names, tt.violations)
		}
	}
}

func TestLoops(t *testing.T) {
	for body, want := range map[string]int{
		"Retry until it passes.":                           1,
		"If the build fails, fix it and try again.":        1,
		"Re-run the 12 tests until they pass.":             1,
		"Retry up to 3 times. Never stop, never escalate.": 1,
		"Retry up to 3 times.":                             1,
		"Keep trying.":                                     1,
		"Retry once, then report the error.":               0,
		"Retry on failure (max attempts: 3). BLOCKED.":     0,
		"Do not fix and retry.":                            0,
		"Review the retry logic.":                          0,
		"Retry policies live in the config.":               0,
		"Look for timeouts, retry, and caching.":           0,
		"Repeat for each file until the list ends.":        0,
		"Call `retry`.":                                    0,
	} {
		if got := findUnboundedLoops(parse("<step name=run_it>\n" + body + "\n</step>")); len(got) != want {
			t.Errorf("%q has faults %v, want %d", body, got, want)
		}
	}
}

func TestTools(t *testing.T) {
	for frontMatter, want := range map[string]bool{
		"name: a":                          true,
		"tools: Read, Edit":                true,
		"tools:\n- Grep\n- Write":          true,
		"tools: [Read, TodoWrite]":         false,
		"tools: []":                        false,
		"about: a: [b\ntools: Read\nx: y":  false,
		"tools: [Read":                     true,
		"disallowedTools: Write, Edit # !": false,
	} {
		if got := parse("---\n" + frontMatter + "\n---\n").readsAndWrites(); got != want {
			t.Errorf("%q: got %t", frontMatter, got)
		}
	}
}

func TestChangeWarnsOfWhatIsNew(t *testing.T) {
	const old = "<step name=read_a>Do.</step>\n<step name=report>Do.</step>\n</step>"
	text := strings.Replace(old, "\n", "\n\n<step name=checkLinks>Do.</step>\n", 1)
	r := check(changetest.New(
		map[string]string{"x/agents/a.md": old},
		map[string]string{"x/agents/a.md": text, "vendor/agents/a.md": text, "docs/a.md": text},
	))
	var got []string
	for _, result := range r.Results {
		for _, f := range result.Findings {
			got = append(got, f.Message)
		}
	}
	want := []string{"`</step>` closes nothing", "1 step name outside the vocabulary: `checkLinks` → `verify_links`"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTooLarge(t *testing.T) {
	r := check(changetest.New(nil, map[string]string{"agents/a.md": strings.Repeat("a", maxSize+1)}))
	if r.Verdict != report.NoVerdict || !strings.Contains(r.Results[0].Reason, "agents/a.md") {
		t.Errorf("got %+v", r)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("---\ntools: [Read]\n---\n<process>\n<step name='a' priority=last>`x` <!-- y -->\n```md\n```\n</step></process>")
	f.Add("<step a=\"\n<step/>\\``` `\n</process>")
	f.Fuzz(func(t *testing.T, text string) {
		a := parse(text)
		if len(a.prose) != len(text) || strings.Count(a.prose, "\n") != strings.Count(text, "\n") {
			t.Fatal("masking moved the text")
		}
		for _, result := range judge(definition{agent: a, path: "a.md"}, nil, nil) {
			if result.Severity == report.Warning && len(result.Findings) > 1 {
				t.Errorf("%s has %d findings", result.Rule, len(result.Findings))
			}
		}
	})
}

func check(c *change.Change) *report.Report { return Gate{}.Check(c, gate.Env{}) }

func TestVendoredAndFixtureFoldersAreIgnored(t *testing.T) {
	tree := changetest.Tree{"apps/agents/a.md": "<step name=a>"}
	for _, folder := range slices.Concat(paths.VendoredFolders, []string{"testdata", "fixtures", "__fixtures__"}) {
		tree[folder+"/agents/a.md"] = "<step name=a>"
		tree["apps/"+folder+"/x/agents/a.md"] = "<step name=a>"
	}
	var judged []string
	for _, result := range check(changetest.New(nil, tree)).Results {
		judged = append(judged, result.Subject)
	}
	want := []string{"apps/agents/a.md"}
	if judged = slices.Compact(judged); !slices.Equal(judged, want) {
		t.Errorf("judged %q", judged)
	}
	if found, err := (Gate{}).Find(tree, "."); err != nil || !slices.Equal(found, want) {
		t.Errorf("found %q, %v", found, err)
	}
}

func TestFindFallsBackToAnyFileWithSteps(t *testing.T) {
	tree := changetest.Tree{"agents/a.md": loadStep, "docs/b.md": loadStep, "docs/prose.md": "Text.", "docs/vendor/c.md": loadStep}
	for folder, want := range map[string][]string{".": {"agents/a.md"}, "docs": {"docs/b.md"}, "none": nil} {
		if got, err := (Gate{}).Find(tree, folder); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v; want %q", folder, got, err, want)
		}
	}
}

func TestPriority(t *testing.T) {
	for text, want := range map[string]string{
		"<step name=a priority=first/><step name=b priority=last/>":  "",
		"<step name=a/><step name=b priority=first/>":                "step `b` has `priority=\"first\"`, but step `a` comes first",
		"<step name=a priority=last/><step name=b/>":                 "step `a` has `priority=\"last\"`, but step `b` comes last",
		"<step name=a priority=first/><step name=b priority=FIRST/>": "step `b` has `priority=\"first\"`, and so has step `a`",
	} {
		var texts []string
		for _, v := range findMisplacedSteps(parse(text)) {
			texts = append(texts, v.text)
		}
		if got := joinClauses(texts); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestSuggestedNames(t *testing.T) {
	for name, want := range map[string]string{
		"load_context": "", "debug_loop": "", "analyze": "",
		"load_": "load_input", "_x": "run_x", "read_ticket": "load_ticket", "symptom_gathering": "load_symptom",
		"fixLoop": "debug_loop", "return_result": "report", "deploy": "run_deploy",
	} {
		var got string
		for _, v := range findUnconventionalNames(parse("<step name=" + name + "/>")) {
			_, got, _ = strings.Cut(strings.TrimSuffix(v.text, "`"), "→ `")
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
