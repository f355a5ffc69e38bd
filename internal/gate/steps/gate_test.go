package steps

import (
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

func TestRead(t *testing.T) {
	const a, x = "<step name=a>Do.</step>\n", "<step name=x>\n"
	for _, tt := range []struct {
		text, names string
		faults      int
	}{
		{"    <STEP if='n > 1'\n Name = \"a\">Do.</Step >\n<step name=b/>", "a b", 0},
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
		agent := read(tt.text)
		var names []string
		for _, s := range agent.steps {
			names = append(names, s.name)
		}
		if got, faults := strings.Join(names, " "), findMalformedSteps(agent); got != tt.names || len(faults) != tt.faults {
			t.Errorf("%q has steps %q and faults %v, want %q and %d", tt.text, got, faults, tt.names, tt.faults)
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
		if got := findUnboundedLoops(read("<step name=run_it>\n" + body + "\n</step>")); len(got) != want {
			t.Errorf("%q has faults %v, want %d", body, got, want)
		}
	}
}

func TestTools(t *testing.T) {
	for matter, want := range map[string]bool{
		"name: a":                          true,
		"tools: Read, Edit":                true,
		"tools:\n- Grep\n- Write":          true,
		"tools: [Read, TodoWrite]":         false,
		"tools: []":                        false,
		"about: a: [b\ntools: Read\nx: y":  false,
		"tools: [Read":                     true,
		"disallowedTools: Write, Edit # !": false,
	} {
		if got := read("---\n" + matter + "\n---\n").readsAndWrites(); got != want {
			t.Errorf("%q: got %t", matter, got)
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
	if r.Verdict != report.Unknown || !strings.Contains(r.Results[0].Reason, "agents/a.md") {
		t.Errorf("got %+v", r)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("---\ntools: [Read]\n---\n<process>\n<step name='a' priority=last>`x` <!-- y -->\n```md\n```\n</step></process>")
	f.Add("<step a=\"\n<step/>\\``` `\n</process>")
	f.Fuzz(func(t *testing.T, text string) {
		a := read(text)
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
