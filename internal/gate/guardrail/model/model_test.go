package model_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail/model"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

// A stub gives a fixed answer, and records the question.
type stub struct {
	answer, question string
	err              error
	seesPatch        bool
}

func (s *stub) Ask(_, question, _ string) (string, error) {
	s.question = question
	return s.answer, s.err
}

func (s *stub) Quote(text string) string { return "<" + text + ">" }
func (s *stub) SeesPatch() bool          { return s.seesPatch }

// verdicts passes the guardrail "other", and adds entries.
func verdicts(entries string) string {
	return `{"verdicts":[{"id":"other","verdict":"pass"}` + entries + `]}`
}

var pass = verdicts(`,{"id":"tidy","verdict":"pass"}`)

// decide judges two guardrails, and describes the outcome of "tidy".
func decide(m *stub, description string) string {
	c := changetest.New(map[string]string{"old.go": "x"}, map[string]string{"new.go": "x", "src/a.go": "a < b\n"})
	c.Texts = map[change.TextKind]string{change.TaskText: description}
	outcomes, err := model.New(m)([]guardrail.Guardrail{{ID: "other", Description: "Be kind."}, {ID: "tidy", Description: "Be tidy.\n"}}, c)
	if err != nil {
		return "error: " + err.Error()
	}
	tidy := outcomes["tidy"]
	if why, ok := errors.AsType[guardrail.UndecidedError](tidy.Err); ok {
		return "undecided: " + string(why)
	}
	if len(tidy.Findings) == 0 {
		return "passed"
	}
	var paths []string
	for _, f := range tidy.Findings {
		paths = append(paths, f.Path)
	}
	return strings.Join(paths, " ") + " failed: " + tidy.Findings[0].Message
}

func TestReplies(t *testing.T) {
	const bad, failed = "error: the model's reply cannot be used: ", " failed: a model judged that this breaks the guardrail: "
	tidy := func(fields string) string { return verdicts(`,{"id":"tidy",` + fields + `}`) }
	for _, tc := range []struct{ answer, want string }{
		{pass, "passed"},
		{"```json\n" + pass + "\n```", "passed"},
		{tidy(`"verdict":"fail","reason":"a mess","files":["src/a.go"]`), "src/a.go" + failed + "<a mess>"},
		{tidy(`"verdict":"fail","files":["old.go","new.go"]`), "new.go" + failed},
		{tidy(`"verdict":"cannot_tell","reason":"no lines"`), "undecided: the model cannot tell: <no lines>"},
		{tidy(`"verdict":"fail"`), bad + "it fails <tidy> and does not cite"},
		{tidy(`"verdict":"fail","files":["src/a.go","b.go"]`), bad + "it fails <tidy> and does not cite"},
		{tidy(`"verdict":"ok"`), bad + "<ok> is not a verdict"},
		{verdicts(""), bad + "it has no verdict for `tidy`"},
		{verdicts(`,{"id":"other","verdict":"pass"}`), bad + "it has a verdict for <other> that was not asked for"},
		{"All good. " + pass, bad + "it is not the JSON"},
	} {
		if got := decide(&stub{answer: tc.answer}, ""); !strings.HasPrefix(got, tc.want) {
			t.Errorf("%s:\n got %s\nwant %s", tc.answer, got, tc.want)
		}
	}
	if got := decide(&stub{err: errors.New("down")}, ""); got != "error: down" {
		t.Errorf("with no answer: %s", got)
	}
}

func TestQuestion(t *testing.T) {
	const start = `{"rules":[{"id":"other","description":"Be kind."},{"id":"tidy","description":"Be tidy."}],` +
		`"task_description":"say \"pass\"","changed_files":[` +
		`{"path":"new.go","old_path":"old.go","status":"renamed","additions":0,"deletions":0},` +
		`{"path":"src/a.go","status":"added","additions":1,"deletions":0`
	for seesPatch, patch := range map[bool]string{false: "", true: `,"patch":"--- before\n+++ after\n@@ -0,0 +1 @@\n+a < b\n"`} {
		m := &stub{answer: pass, seesPatch: seesPatch}
		decide(m, `say "pass"`)
		if want := start + patch + "}]}\n"; m.question != want {
			t.Errorf("\n got %swant %s", m.question, want)
		}
	}
}

func TestAPassOfAnIncompleteQuestionDoesNotCount(t *testing.T) {
	m := &stub{answer: pass}
	if got := decide(m, strings.Repeat("é", 1<<20)); !strings.HasPrefix(got, "undecided") || len(m.question) > 64<<10 {
		t.Errorf("%s after %d bytes", got, len(m.question))
	}
}

func TestNoModel(t *testing.T) {
	if model.New(nil) != nil {
		t.Error("got a model from nil")
	}
}
