package adopt

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/instructions"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

const houseRules = "- Never edit `vendor/`.\n- Keep functions small.\n- Keep names clear. Keep tests simple.\n"

func importText(im Importer, content string) (*Import, error) {
	im.Names = []string{"a.go", "vendor/b.go"}
	return im.Import([]instructions.File{instructions.Parse("AGENTS.md", content)})
}

func replying(reply string) Importer {
	return Importer{Drafter: func(string) (string, error) { return reply, nil }}
}

func TestDrafterReplies(t *testing.T) {
	item := func(keys string) string { return "- {id: tiny, source: 'AGENTS.md:2', " + keys + "}\n" }
	valid := item("limit: {lines: 9}")
	const drafted = "tiny (warning) Keep functions small.; "
	for name, tc := range map[string]struct{ reply, drafts, says string }{
		"YAML":        {valid, drafted, "add 2 warnings"},
		"JSON":        {`[{"id": "tiny", "source": "AGENTS.md:2", "hint": "\ud83d\ude80 \\ud83d", "limit": {"lines": 9}}]`, drafted, ""},
		"fenced":      {"Here:\r\n```yaml \r\n" + valid + "```\r\nDone.", drafted, ""},
		"two fences":  {"```\n[]\n```\nAnd:\n```yaml\n" + valid + "```\n", drafted, ""},
		"repeated":    {valid + valid, drafted, ""},
		"one id":      {valid + item("limit: {files: 9}"), drafted + "tiny-2 (warning) Keep functions small.; ", ""},
		"an error":    {item("severity: error, limit: {lines: 9}"), "tiny (error) Keep functions small.; ", "level:  error"},
		"none":        {"[]", "", "Keep functions small."},
		"a script":    {item("script: a.star, limit: {lines: 9}") + valid, drafted, "Refused item 1 of the drafter's reply: a drafter may not"},
		"no check":    {item("description: Small."), "", "it checks nothing"},
		"unknown key": {item("forbid: {pathz: a}"), "", `"pathz"`},
		"bad regexp":  {item("forbid: {adds: '(open'}"), "", "(open"},
		"not asked":   {"- {id: a, source: 'AGENTS.md:9', limit: {lines: 9}}", "", "is not that of a rule in the prompt"},
		"which rule":  {"- {id: a, source: 'AGENTS.md:3', limit: {lines: 9}}", "", "AGENTS.md:3 has several rules"},
		"that rule": {
			"- {id: a, source: 'AGENTS.md:3', description: Keep tests simple., limit: {lines: 9}}", "a (warning) Keep tests simple.; ", "",
		},
	} {
		out, err := importText(replying(tc.reply), houseRules)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		var drafts strings.Builder
		for _, d := range out.Guardrails[1:] { // the first is a recipe's
			fmt.Fprintf(&drafts, "%s (%s) %s; ", d.ID, d.Severity, d.Description)
		}
		if drafts.String() != tc.drafts || !strings.Contains(out.Text(), tc.says) {
			t.Errorf("%s: got %q, want %q and %q in\n%s", name, &drafts, tc.drafts, tc.says, out.Text())
		}
	}
}

func TestADrafterThatGivesNoListFails(t *testing.T) {
	for _, reply := range []string{"", " \n", "null", "# Nothing", "Glad to help!", "id: a", "- [", "```\n```"} {
		if _, err := importText(replying(reply), houseRules); err == nil || !strings.Contains(err.Error(), "must print a YAML or JSON list") {
			t.Errorf("%q: got %v", reply, err)
		}
	}
	failure := errors.New("exit status 3")
	if _, err := importText(Importer{Drafter: func(string) (string, error) { return "[]", failure }}, houseRules); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func TestRuleTextStaysText(t *testing.T) {
	const odd, content = "Keep \"names\"} clear: \x1b \u202e # {x}.", "- Never edit `vendor/`: \x1b \u202e.\n- "
	var asked string
	out, err := importText(Importer{Drafter: func(prompt string) (string, error) { asked = prompt; return "[]", nil }}, content+odd)
	if err != nil {
		t.Fatal(err)
	}
	var rule struct{ Source, Text string }
	if err := json.Unmarshal([]byte(strings.TrimPrefix(asked, promptIntro)), &rule); err != nil || rule.Text != odd {
		t.Errorf("the prompt has %+v, %v", rule, err)
	}
	proposal, err := Propose(change.MemoryTree{"AGENTS.md": content, "vendor/b.go": ""}, git.FirstParentLog{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	proposal.Print(&printed, t.TempDir())
	for _, shown := range []string{out.Text(), printed.String()} {
		if strings.ContainsAny(shown, "\x1b\u202e") || !strings.Contains(shown, `\u202e`) {
			t.Errorf("the terminal gets %q", shown)
		}
	}
}

func TestImportKnowsWhatThePolicyEnforces(t *testing.T) {
	const rule = "Never use `panic()` in Go code, please."
	for keys, isKnown := range map[string]bool{
		"description: '" + rule + "', forbid: {paths: edited}": true,
		"description: '" + rule + "', severity: off":           true,
		"description: '" + rule + "'":                          false, // the English reader makes nothing of it
		"description: Other., forbid: {paths: other}":          false,
	} {
		p, err := policy.Load(change.MemoryTree{policy.DefaultFile: "execute: {guardrails: [{id: old, " + keys + "}]}"}, "")
		if err != nil {
			t.Fatal(err)
		}
		out, err := importText(Importer{Existing: p.Written()}, rule)
		if err != nil || (len(out.Known) == 1) != isKnown || len(out.Known)+len(out.Guardrails) != 1 {
			t.Errorf("%s: got %+v, %v", keys, out, err)
		}
	}
}

func TestInstructionsReadAlikeHoweverTheyAreSaved(t *testing.T) {
	const content = "---\nglobs: *.go\n---\n# Café\n" + houseRules
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
	for _, saved := range []string{"\ufeff" + content, strings.ReplaceAll(content, "\n", "\r\n"), utf16} {
		got, err := UsualInstructions(change.MemoryTree{"AGENTS.md": saved, "CLAUDE.md": content})
		if want := []instructions.File{instructions.Parse("AGENTS.md", content)}; err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", saved, got, err)
		}
	}
}

func TestTheSameTextSpeaksOfEachFolder(t *testing.T) {
	files, err := ReadInstructions([]string{"a/AGENTS.md", "a/CLAUDE.md", "b/AGENTS.md"}, func(string, int64) ([]byte, error) {
		return []byte(houseRules), nil
	})
	if err != nil || len(files) != 2 || files[1].Folder != "b" {
		t.Errorf("got %+v, %v", files, err)
	}
}
