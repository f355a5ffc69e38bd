package instructions_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatepost-action/gatepost/internal/format/instructions"
	"github.com/gatepost-action/gatepost/internal/testutil/proptest"
)

func TestSentences(t *testing.T) {
	for content, want := range map[string]string{
		"":                                "",
		"One is\nwrapped. Two!\nThree?":   "1:One is wrapped.|2:Two!|3:Three?",
		"Use `a. b` here. Next.":          "1:Use `a. b` here.|1:Next.",
		"Use ``a`b``.":                    "1:Use `` a`b ``.",
		"Be brief (really. Yes). Next.":   "1:Be brief (really. Yes).|1:Next.",
		"Do a) this (really. Yes). Next.": "1:Do a) this (really. Yes).|1:Next.",
		"Say \"done.\" Never push. (It hurts.) Next.":            "1:Say \"done.\"|1:Never push.|1:(It hurts.)|1:Next.",
		"Avoid \"Oops!\" in messages.":                           "1:Avoid \"Oops!\" in messages.",
		"Skip builds, e.g. dist. Next.":                          "1:Skip builds, e.g. dist.|1:Next.",
		"**Never** edit [the lock](a.md) by _hand_.":             "1:Never edit the lock by hand.",
		"**Never push.** Ask first.":                             "1:Never push.|1:Ask first.",
		"Never edit snake_case\\_names.":                         "1:Never edit snake_case_names.",
		"Keep it short\nNever push":                              "1:Keep it short|2:Never push",
		"-\u00a0One\n-\u00a0Two":                                 "1:One|2:Two",
		"You must\n**never** push":                               "1:You must never push",
		"- One\n  - Two\n\n1. Three\n\n> Four":                   "1:One|2:Two|4:Three|6:Four",
		"```\nNo.\n```\n\n<!-- No. -->\n\n|a|\n|-|\n|b|\n\nYes.": "11:Yes.",
		"---\ndescription: No.\n---\nYes.":                       "4:Yes.",
	} {
		var got []string
		for _, item := range instructions.Parse("AGENTS.md", content).Items {
			for _, s := range item.Sentences {
				got = append(got, fmt.Sprintf("%d:%s", s.Line, s.Text))
			}
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %q", content, got, want)
		}
	}
}

func TestItemsKnowWhatIsAboveThem(t *testing.T) {
	const content = "# Rules\n\n## Go\n\nBe kind. Never use:\n\n- panics\n\n## Docs\n\nBe brief.\n"
	want := map[string]string{
		"Rules":     `heading true, list false, intro ""`,
		"panics":    `heading false, list true, intro "Never use:", under ["Go" "Rules"]`,
		"Be brief.": `heading false, list false, intro "", under ["Docs" "Rules"]`,
	}
	got := map[string]string{}
	for _, i := range instructions.Parse("AGENTS.md", content).Items {
		got[i.Sentences[0].Text] = fmt.Sprintf("heading %t, list %t, intro %q, under %q", i.IsHeading, i.InList, i.Intro, i.Headings)
	}
	for text := range want {
		if !strings.HasPrefix(got[text], want[text]) {
			t.Errorf("%s: got %s, want %s", text, got[text], want[text])
		}
	}
}

func TestGlobs(t *testing.T) {
	for frontMatter, want := range map[string][]string{
		"globs: *.ts,*.tsx":                       {"*.ts", "*.tsx"},
		`applyTo: "src/**/*.{ts,js}, docs/**"`:    {"src/**/*.{ts,js}", "docs/**"},
		`globs: ["*.go", 'a/*.[ch]']`:             {"*.go", "a/*.[ch]"},
		"globs: [*.go, *.[ch]]":                   {"*.go", "*.[ch]"},
		"globs: **/*.[jt]s":                       {"**/*.[jt]s"},
		"globs: *.go # not the tests":             {"*.go"},
		"paths:\n  - a/** # ours\n  - b/**\nx: y": {"a/**", "b/**"},
		"globs: *.go\nalwaysApply: true":          nil,
		"globs:\nalwaysApply: false":              nil,
		"globs: null":                             nil,
		"globs: []":                               nil,
		"applyTo: '**'":                           nil,
	} {
		if got := instructions.Parse("a.mdc", "---\n"+frontMatter+"\n---\nText.\n").Globs; !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", frontMatter, got, want)
		}
	}
}

func TestFolder(t *testing.T) {
	for name, want := range map[string]string{"AGENTS.md": "", "web/AGENTS.md": "web", ".claude/CLAUDE.md": "", "docs/CONTRIBUTING.md": ""} {
		if got := instructions.Parse(name, "").Folder; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestEverySentenceIsOneLineOfTheFile(t *testing.T) {
	pieces := []string{"Never ", "é", ". ", "\n", "\n\n", "- ", "# ", "> ", "`", "```", "**", "(", ")", "[a](b)", "<!--", "-->", "|", `\`}
	proptest.Check(t, func(t *rapid.T) {
		content := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 5, 60).Draw(t, "pieces"), "")
		for _, item := range instructions.Parse("AGENTS.md", content).Items {
			for _, s := range item.Sentences {
				if s.Text == "" || strings.Contains(s.Text, "\n") || s.Line < 1 || s.Line > 1+strings.Count(content, "\n") {
					t.Fatalf("%q gives %+v", content, s)
				}
			}
		}
	})
}
