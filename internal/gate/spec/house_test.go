package spec

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

var (
	unscoped = strings.Replace(ready, "Out of scope", "Background", 1)
	page     = "# Codes\n\nA code has two letters.\n"
)

// several returns n files with the same text, named by a format.
func several(n int, format, text string) files {
	all := files{}
	for i := range n {
		all[fmt.Sprintf(format, i)] = fmt.Sprintf("%s\nDraft %d.\n", text, i)
	}
	return all
}

func union(parts ...files) files {
	all := files{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

func TestSectionsFollowTheHouse(t *testing.T) {
	const added, scope = "specs/new.md", "out_of_scope_present"
	loose, strict := several(3, "specs/a%d.md", unscoped), several(3, "specs/b%d.md", ready)
	pages := several(3, "specs/codes/%d.md", page)
	const proposal, criteria = "openspec/changes/new/proposal.md", "acceptance_criteria_present"
	bare := several(3, "openspec/changes/%d/proposal.md", page)
	removals := union(bare, several(3, "openspec/changes/%d/specs/a/spec.md", "## REMOVED Requirements\n### Requirement: Fax"))
	oneShots := several(3, "docs/stories/spec-%d.md", "---\nroute: one-shot\n---")
	withCode := union(pages, files{"src/a.go": "x"})
	pairs := union(several(3, "specs/%d/design.md", ready), several(3, "specs/%d/requirements.md", page))
	for name, tc := range map[string]struct {
		settings    string
		base, edits files
		want        string
	}{
		"a loose house":       {"", loose, files{added: unscoped}, ""},
		"what it does demand": {"", loose, files{added: page}, "acceptance_criteria_present tested_via_present"},
		"a strict house":      {"", strict, files{added: unscoped}, scope},
		"half":                {"", union(loose, strict), files{added: unscoped}, ""},
		"one over half":       {"", union(loose, strict, files{"specs/c.md": ready}), files{added: unscoped}, scope},
		"too few":             {"", several(2, "specs/a%d.md", unscoped), files{added: unscoped}, scope},
		"a house of its own":  {"", strict, several(4, "specs/c%d.md", unscoped), strings.TrimSpace(strings.Repeat(scope+" ", 4))},
		"its own folder":      {"", union(several(9, "specs/%d.md", ready), pages), files{"specs/codes/new.md": page}, ""},
		"another folder":      {"", union(strict, pages), files{added: unscoped}, scope},
		"another dialect":     {"", union(strict, several(9, ".kiro/specs/%d/requirements.md", page)), files{added: unscoped}, scope},
		"pairs vote once":     {"", pairs, files{added: unscoped}, scope},
		"removals abstain":    {"", removals, files{proposal: page}, criteria},
		"skip_specs abstains": {"", union(bare, several(3, "openspec/changes/%d/.openspec.yaml", "#")), files{proposal: page}, criteria},
		"bare proposals":      {"", bare, files{proposal: page}, ""},
		"one-shots abstain":   {"", oneShots, files{"docs/stories/1-1.md": page}, criteria},
		"binary specs":        {"", several(3, "specs/%d.md", "\x00\x01\x02"), files{added: unscoped}, scope},
		"named paths":         {"paths: [specs/]", loose, files{added: unscoped}, scope},
		"a named dialect":     {"dialect: plain", loose, files{added: unscoped}, scope},
		"a custom rule":       {"custom: {id: c, section: Rollback}", loose, files{added: ready}, "c"},

		"a marker on a page":      {"", pages, files{"specs/codes/new.md": page + "TODO: more"}, "no_todo_markers"},
		"a page about other code": {"", pages, files{"specs/codes/new.md": page + "See `node/codes.go`."}, ""},
		"a spec about other code": {"", loose, files{added: ready + "See `node/codes.go`."}, "ref_paths_exist"},
		"a page about this code":  {"", withCode, files{"specs/codes/new.md": page + "See `src/b.go`."}, "ref_paths_exist"},
		"code that left":          {"", withCode, files{"specs/codes/new.md": "See `src/a.go`.", "src/a.go": ""}, "ref_paths_exist"},

		"old faults":             {"", union(strict, files{added: unscoped + "TODO: a"}), files{added: "New.\n\n" + unscoped + "TODO: a"}, ""},
		"an old empty section":   {"", files{added: page + "## Testing\n"}, files{added: "New.\n\n" + page + "## Testing\n"}, ""},
		"an old and a new fault": {"", files{added: ready + "TODO: a\n"}, files{added: ready + "TODO: a\n\nTODO: pick a day"}, "no_todo_markers"},
		"old counts as new":      {"only_new: false", union(strict, files{added: unscoped}), files{added: unscoped + "x"}, scope},
	} {
		if got := faults(judgeChange(t, tc.settings, tc.base, tc.edits)); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestALevelOverridesTheHouse(t *testing.T) {
	base := several(3, "specs/%d.md", unscoped)
	c := changetest.New(base, union(base, files{"specs/new.md": unscoped}))
	for key, want := range map[string]report.Status{
		"spec": report.Failed, "out_of_scope_present": report.Failed, "no_todo_markers": report.Waived,
	} {
		if got := resultOf(Gate{}.Check(c, gate.Env{Levels: rule.Levels{key: "error"}}).Results, outOfScopePresent); got.Status != want {
			t.Errorf("with a level for %s: %+v", key, got)
		}
	}
}

// A watchedTree counts the files that are read, and fails to read them if it has an error.
type watchedTree struct {
	change.Tree
	reads atomic.Int32
	err   error
}

func (w *watchedTree) Read(e change.Entry, limit int64) ([]byte, error) {
	if w.reads.Add(1); w.err != nil {
		return nil, w.err
	}
	return w.Tree.Read(e, limit)
}

func TestWhatAHouseCosts(t *testing.T) {
	pairs := union(several(20, "specs/%d/design.md", ready), several(20, "specs/%d/requirements.md", page))
	changes := union(several(20, "openspec/changes/%d/proposal.md", page), several(20, "openspec/changes/%d/specs/a/spec.md", ready))
	for name, tc := range map[string]struct {
		base, edits files
		want        int32
	}{
		"nothing is missing": {several(20, "specs/%d.md", ready), files{"specs/new.md": ready}, 0},
		"not in a template":  {changes, files{"openspec/changes/new/proposal.md": unscoped}, 0},
		"several new specs":  {several(20, "specs/%d.md", ready), several(5, "specs/new%d.md", page), gate.MaxSample},
		"fragments":          {changes, files{"openspec/changes/new/proposal.md": page}, gate.MaxSample},
		"pairs":              {pairs, files{"specs/new.md": page}, gate.MaxSample},
	} {
		c := changetest.New(tc.base, union(tc.base, tc.edits))
		before := &watchedTree{Tree: c.Before}
		c.Before = before
		if (Gate{}).Check(c, gate.Env{}); before.reads.Load() != tc.want {
			t.Errorf("%s: %d reads, want %d", name, before.reads.Load(), tc.want)
		}
	}
}

func TestAHouseThatCannotBeFetchedIsAnError(t *testing.T) {
	base := several(3, "specs/%d.md", unscoped)
	for _, before := range []change.Tree{&watchedTree{Tree: changetest.Tree(base), err: errors.New("rate limited")}, unlistable{base}} {
		c := changetest.New(base, union(base, files{"specs/new.md": unscoped}))
		c.Before = before
		r := Gate{}.Check(c, gate.Env{})
		if got := resultOf(r.Results, outOfScopePresent); r.Verdict != report.NoVerdict || !strings.Contains(got.Reason, "rate limited") {
			t.Errorf("%s: %+v", r.Verdict, got)
		}
	}
}
