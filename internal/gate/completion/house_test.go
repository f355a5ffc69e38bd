package completion

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

const noRecord = "story_reconciled:1"

// houseOf returns a story for each letter: finished with a record (R), with an empty one (E) or with none (N); a draft with
// the heading (r) or without (n); a review (?); or a story of Build's (B).
func houseOf(letters string) files {
	const heading = "\n## Dev Agent Record\n"
	draft := strings.Replace(ticked, "done", "drafted", 1)
	texts := map[rune]string{
		'R': ticked + record, 'E': ticked + heading, 'N': ticked, 'r': draft + heading, 'n': draft,
		'?': "# Code Review\n\nStatus: done\n", 'B': buildSpec("done", "[x] Fold"),
	}
	house := files{}
	for i, letter := range letters {
		house[fmt.Sprintf("%s1-%d.md", home, i+1)] = texts[letter]
	}
	return house
}

func TestAMissingRecordFollowsTheHouse(t *testing.T) {
	changeCases{
		"an empty record":  {houseOf("NNN"), files{cart: ticked + "\n## Dev Agent Record\n"}, "story_reconciled:9"},
		"no tick":          {houseOf("NNN"), files{cart: strings.Replace(ticked, "[x]", "[ ]", 1)}, noTick},
		"heading removed":  {merge(houseOf("NNN"), storyWith("in-progress", " ")), files{cart: ticked}, noRecord},
		"another project":  {houseOf("NNN"), files{"apps/web/" + cart: ticked}, noRecord},
		"the change's own": {nil, houseOf("NNN"), strings.Join(slices.Repeat([]string{noRecord}, 3), " ")},
	}.run(t)
	for letters, want := range map[string]string{
		"": noRecord, "NN": noRecord, "NN?": noRecord, "BBB": noRecord, "RRN": noRecord, "RRRnnnnn": noRecord, "Nrr": noRecord,
		"NNN": "", "EEE": "", "RRNN": "", "NNNrrrrr": "", "nnn": "", "Rnn": "",
	} {
		changeCases{"house " + letters: {houseOf(letters), files{cart: ticked}, want}}.run(t)
	}
}

func TestTheHouseCanBeOverruled(t *testing.T) {
	c := changetest.New(houseOf("NNN"), merge(houseOf("NNN"), files{cart: ticked}))
	if r := (Gate{}).Check(c, gate.Env{}); !slices.ContainsFunc(r.Results, report.Result.NotDemanded) {
		t.Errorf("nothing was waived: %+v", r.Results)
	}
	if got := faults(Gate{}.Check(c, gate.Env{Levels: rule.Levels{"story_reconciled": "error"}})); got != noRecord {
		t.Errorf("by the policy: got %q", got)
	}
	if r, err := (Gate{Require: []bmad.Role{}}).Verify(c, gate.Env{}, "3-5", ""); err != nil || faults(r) != noRecord {
		t.Errorf("by story verify: got %+v, %v", r, err)
	}
}

// A watchedTree counts the files that are read from it.
type watchedTree struct {
	change.Tree
	reads   int
	offline bool
}

func (w *watchedTree) Read(e change.Entry, limit int64) ([]byte, error) {
	if w.reads++; w.offline {
		return nil, errors.New("offline")
	}
	return w.Tree.Read(e, limit)
}

func TestSamplingTheHouse(t *testing.T) {
	house := houseOf(strings.Repeat("N", 30))
	for name, tc := range map[string]struct {
		edits   files
		offline bool
		reads   int
		want    string
	}{
		"only for a missing record": {files{cart: ticked + record}, true, 0, ""},
		"once for two stories":      {files{cart: ticked, home + "3-6.md": ticked}, false, gate.MaxSample, ""},
		"a failure is no leniency":  {files{cart: ticked}, true, 1, "offline"},
	} {
		c := changetest.New(house, merge(house, tc.edits))
		before := &watchedTree{Tree: c.Before, offline: tc.offline}
		c.Before = before
		if got := faults(Gate{}.Check(c, gate.Env{})); got != tc.want || before.reads != tc.reads {
			t.Errorf("%s: got %q after %d reads, want %q after %d", name, got, before.reads, tc.want, tc.reads)
		}
	}
}

func TestReviewsTakeNoPlaceInTheSample(t *testing.T) {
	house := houseOf("NNNNNNNN")
	for i := range len(house) {
		house[fmt.Sprintf("%s1-%d.review.md", home, i+1)] = "# Code Review\n"
	}
	changeCases{"a review after each story": {house, files{cart: ticked}, ""}}.run(t)
}
