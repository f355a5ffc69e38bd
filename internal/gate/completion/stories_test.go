package completion

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

const (
	record   = "\n## Dev Agent Record\n\nFolded it.\n"
	ticked   = "# Story: Wrap\n\nStatus: done\n\n## Tasks\n\n- [x] Fold\n"
	unticked = "# Story: Wrap\n\nStatus: done\n\n## Tasks\n\n- [ ] Fold\n" + record
	noTick   = "story_reconciled:5"
)

func buildSpec(status, task string) string {
	return "---\nstatus: " + status + "\n---\n\n## Tasks & Acceptance\n\n**Execution:**\n- " + task + "\n"
}

func sprintWith(line string) files { return files{sprint: "development_status:\n  " + line + "\n"} }

type changeCases map[string]struct {
	base, edits files
	want        string
}

func (cases changeCases) run(t *testing.T) {
	t.Helper()
	for name, tc := range cases {
		c := changetest.New(tc.base, merge(tc.base, tc.edits))
		if got := faults(Gate{}.Check(c, gate.Env{Policy: c.Base})); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestWhichFilesAreStories(t *testing.T) {
	const plan, review = "# Rollout\n\nStatus: done\n\n## Tasks\n\n- [ ] Fold\n", "# Code Review: Story 3.5\n\nStatus: done\n\n- [ ] Rename\n"
	configured := func(folder string) files {
		return files{"_bmad/bmm/config.yaml": "implementation_artifacts: " + folder}
	}
	changeCases{
		"a configured folder":      {configured("work"), files{"work/3-5.md": unticked}, noTick},
		"another folder":           {configured("work"), files{"notes/3-5.md": unticked}, ""},
		"configured by the change": {configured("work"), merge(configured("x"), files{"work/3-5.md": unticked}), noTick},

		"a lettered key":          {nil, files{home + "ui4-2-wrap.md": unticked}, noTick},
		"a plan with a number":    {nil, files{home + "phase-2-rollout.md": plan}, ""},
		"that plan in the sprint": {sprintWith("phase-2: todo"), files{home + "phase-2-rollout.md": plan + record}, noTick},
		"words in the sprint":     {sprintWith("gift-wrap: todo"), files{home + "gift-wrap.md": unticked}, noTick},
		"words, not in it":        {sprintWith("gift-card: todo"), files{home + "gift-wrap.md": unticked}, ""},
		"finished by its words":   {files{home + "gift-wrap.md": unticked}, sprintWith("gift-wrap: done"), noTick},
		"a chore with no file":    {nil, sprintWith("tidy-up: done"), ""},
		"an epic":                 {nil, merge(sprintWith("epic-3: done"), files{home + "epic-3.md": unticked}), ""},

		"a sprint file above the stories": {
			files{"docs/stories/3-5.md": unticked}, files{"docs/sprint-status.yaml": "3-5: done"}, noTick,
		},
		"a sprint file elsewhere": {files{"docs/stories/3-5.md": unticked}, files{"examples/sprint-status.yaml": "3-5: done"}, ""},

		"a review alone":      {nil, merge(sprintWith("3-5-cart: done"), files{home + "3-5-review.md": review}), "story_reconciled:2?"},
		"kept somewhere else": {files{"plans/3-5-cart.md": unticked}, sprintWith("3-5-cart: done"), noTick},
		"a namesake beside the sprint's story": {
			nil, merge(sprintWith("3-5-cart: done"), files{cart: ticked + record, home + "3-5-wrap.md": unticked}), noTick,
		},
	}.run(t)
}

func TestBuildStories(t *testing.T) {
	const spec, other = home + "spec-3-5-wrap.md", home + "spec-3-5-zip.md"
	good, hollow, finished := buildSpec("in-review", "[x] Fold"), buildSpec("in-review", "[ ] Fold"), sprintWith("3-5-cart: done")
	changeCases{
		"ticked":         {nil, merge(finished, files{spec: good}), ""},
		"not ticked":     {nil, merge(finished, files{spec: hollow}), noTick},
		"without a key":  {nil, files{home + "spec-wrap.md": hollow}, noTick},
		"a draft":        {nil, files{spec: buildSpec("draft", "[ ] Fold")}, ""},
		"no boxes":       {nil, files{spec: buildSpec("done", "Fold")}, ""},
		"one shot":       {nil, files{spec: "---\nstatus: done\nroute: one-shot\n---\n## Intent\nWrap.\n"}, ""},
		"tasks left out": {nil, files{spec: "---\nstatus: done\n---\n## Intent\nWrap.\n"}, "story_reconciled:1"},

		"split from a spec":    {nil, files{"_bmad-output/specs/spec-gifts/stories/2-wrap.md": hollow}, noTick},
		"the spec itself":      {nil, files{"_bmad-output/specs/spec-gifts/spec.md": hollow}, ""},
		"two specs, one story": {files{spec: good}, merge(finished, files{other: hollow}), noTick},
		"a follow-up":          {files{home + "3-5.md": ticked + record}, merge(finished, files{spec: good}), ""},
		"a hollow follow-up":   {files{home + "3-5.md": ticked + record}, merge(finished, files{spec: hollow}), noTick},
	}.run(t)
}

func TestTasksThatAreSetAside(t *testing.T) {
	changeCases{
		"beside a ticked one": {nil, files{cart: ticked + "- [ ] Tape (deferred)\n" + record}, ""},
		"an open one":         {nil, files{cart: ticked + "- [ ] Tape\n" + record}, "story_reconciled:8?"},
		"all of them":         {nil, files{cart: strings.Replace(unticked, "Fold", "~~Fold~~", 1)}, noTick},
	}.run(t)
}

func TestTicksOutsideAList(t *testing.T) {
	const head, criteria = "# Story: Wrap\n\nStatus: done\n\n", "## Definition of done\n\n- [x] It is wrapped\n"
	changeCases{
		"a ticked heading":        {nil, files{cart: head + "## Tasks\n### [x] Fold\n" + record}, ""},
		"an open heading":         {nil, files{cart: head + "## Tasks\n### [ ] Fold\n" + record}, noTick},
		"only criteria":           {nil, files{cart: head + criteria + record}, ""},
		"criteria and open tasks": {nil, files{cart: unticked + criteria}, noTick},
	}.run(t)
}

func TestRewordedFileLists(t *testing.T) {
	const ghost = "claimed_files_exist:13"
	list := func(entries ...string) files { return storyWith("done", "x", entries...) }
	changeCases{
		"a renamed folder":    {list("old/a.go"), list("new/src/a.go"), ""},
		"a renamed file":      {list("cmd/old/old.go"), list("cmd/new/new.go"), ""},
		"one entry more":      {list("old/a.go"), list("new/a.go", "x/a.go"), "claimed_files_exist:14"},
		"another file":        {list("old/a.go"), list("new/b.go"), ghost},
		"a true claim undone": {merge(code, list("src/cart.go")), list("src/ghost.go"), ghost},
		"no longer deleted":   {list("old/a.go (deleted)"), list("new/a.go"), ghost},
		"not finished before": {storyWith("in-progress", "x", "old/a.go"), list("new/a.go"), ghost},
	}.run(t)
}

func TestFilesThatNeedNoClaim(t *testing.T) {
	const stray = "changed_files_claimed:0?"
	with := func(name, content string) files { return merge(code, done, files{name: content}) }
	changeCases{
		"BMAD's output":           {nil, with("_bmad-output/planning/map.html", "x"), ""},
		"BMAD's installation":     {nil, with("_bmad/core/help.xml", "x"), ""},
		"BMAD's verdict":          {nil, with("docs/qa/gates/1.1-cart.yml", "x"), ""},
		"BMAD in an editor":       {nil, with(".cursor/rules/bmad/dev.mdc", "x"), ""},
		"approvals":               {nil, with(".claude/settings.local.json", "x"), ""},
		"the team's settings":     {nil, with(".claude/settings.json", "x"), stray},
		"a workflow":              {nil, with(".github/workflows/bmad.yml", "x"), stray},
		"a package of that name":  {nil, with("src/bmad/read.go", "x"), stray},
		"prose":                   {nil, with("docs/plan.md", "x"), ""},
		"prose beside artifacts":  {nil, merge(built, files{"docs/plan.md": "x"}), stray},
		"the work of Build":       {nil, merge(with("src/x.go", "x"), files{home + "spec-x.md": buildSpec("done", "[x] Fold")}), ""},
		"beside a draft of Build": {nil, merge(with("src/x.go", "x"), files{home + "spec-x.md": buildSpec("draft", "[ ] Fold")}), stray},
		"an absolute entry":       {nil, merge(code, storyWith("done", "x", "/home/kim/p/src/cart.go", "/etc/p.conf")), ""},
		"an absolute ghost": {
			nil, merge(code, storyWith("done", "x", "/home/kim/p/src/cart.go", "/home/kim/p/b.go")), "claimed_files_exist:14",
		},
	}.run(t)
}

func TestAnArtifactFindsItsLetteredStory(t *testing.T) {
	artifact := `{"story_key": "UI4-2", "agent": "builder", "status": "SUCCESS"}`
	c := changetest.New(nil, files{home + "ui4-2-wrap.md": ticked + record, home + "completions/UI4-2-wrap-builder.json": artifact})
	r := Gate{}.Check(c, gate.Env{})
	if got := faults(r); got != "artifact_present:3" || r.Results[0].Subject != "ui4-2-wrap" {
		t.Errorf("got %q about %q", got, r.Results[0].Subject)
	}
}

func TestAConfigurationThatCannotBeFetchedIsAnError(t *testing.T) {
	policy := &watchedTree{Tree: change.MemoryTree{"_bmad/config.toml": ""}, offline: true}
	base := files{"notes/ideas.md": "x"}
	check := func(name string) string {
		return faults(Gate{}.Check(changetest.New(base, merge(base, files{name: ticked + record})), gate.Env{Policy: policy}))
	}
	for _, name := range []string{"src/a.go", cart} {
		if got := check(name); got != "" {
			t.Errorf("%s needs no configuration: got %q", name, got)
		}
	}
	if got := check("work/3-5.md"); !strings.Contains(got, "offline") {
		t.Errorf("got %q", got)
	}
}

func TestLookAlikesHideNoStory(t *testing.T) {
	const oneShot = "---\nstatus: done\nroute: one-shot\n---\n\n## Intent\n\nFix it.\n"
	waiting := files{home + "3-5-cart.md": strings.Replace(unticked, "done", "draft", 1)}
	finish := sprintWith("3-5-cart: done")
	changeCases{
		"a spec of the same name": {waiting, merge(finish, files{home + "spec-3-5-cart.md": oneShot}), noTick},
		"a title like a report's": {
			files{cart: "# Code Review Board\n\nStatus: draft\n\n## Tasks\n\n- [ ] Fold\n"}, finish, noTick + " " + noRecord,
		},
		"an intent and an empty record": {
			nil, files{cart: "---\nstatus: done\n---\n## Intent\n## Work\n- [x] Fold\n## Dev Agent Record\n"}, "story_reconciled:7",
		},
		"a sprint file outside the configured folder": {
			files{"_bmad/bmm/config.yaml": "implementation_artifacts: work", "work/3-5.md": unticked},
			files{"docs/sprint-status.yaml": "3-5: done"}, noTick,
		},
		"a true entry reworded into a false one": {
			merge(storyWith("review", "x", "src/cart/a.go"), files{"src/cart/a.go": "a"}),
			storyWith("done", "x", "src/pay/a.go"), "claimed_files_exist:13",
		},
	}.run(t)
}

func TestOnlyThePipelinesStoriesNeedArtifacts(t *testing.T) {
	keeps := files{home + "completions/1-1-builder.json": "{}"}
	changeCases{
		"a milestone":  {keeps, sprintWith("sprint-1: done"), ""},
		"a Build spec": {keeps, files{home + "spec-typo.md": buildSpec("done", "[x] Fix")}, ""},
	}.run(t)
}
