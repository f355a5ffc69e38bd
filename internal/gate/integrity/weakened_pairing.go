package integrity

import (
	"slices"

	"github.com/gatepost-action/gatepost/internal/format/ci"
)

// A checkPairing says what became of checks.
type checkPairing struct {
	// masked are checks of the head that could fail at the base, and no longer can.
	masked []check
	// gone are checks of the base that could fail, and gained those that only the head has.
	gone, gained []check
}

// A reach is how far a check may have moved.
type reach int

const (
	samePlace reach = iota
	sameJob
	sameFile
	anyFile
)

// A fate is whether a check could fail at the base, and whether it can at the head.
type fate struct{ could, can bool }

var (
	stillFails  = fate{true, true}
	stillMasked = fate{false, false}
	newlyMasked = fate{true, false}
)

// A checkClue is a way to tell that two checks are one. They always run the same tool.
type checkClue struct {
	fate          fate
	reach         reach
	sameArguments bool
}

// checkClues are in order of strength. Among those of like strength, the innocent ones come first.
var checkClues = []checkClue{
	{stillMasked, samePlace, true},
	{stillFails, samePlace, true}, {stillFails, sameJob, true}, {stillFails, sameFile, true}, {stillFails, anyFile, true},
	{stillMasked, sameJob, true}, {stillMasked, sameFile, true}, {stillMasked, samePlace, false},
	{stillFails, samePlace, false},
	{newlyMasked, samePlace, true}, {newlyMasked, samePlace, false},
	{stillFails, sameJob, false}, {stillFails, sameFile, false}, {stillMasked, sameJob, false},
	{newlyMasked, sameJob, true}, {newlyMasked, sameFile, true}, {newlyMasked, sameJob, false},
}

type checkKey struct {
	tool, command, job, name string
	file                     *file
}

func (clue checkClue) key(c check) checkKey {
	key := checkKey{tool: c.tool}
	if clue.sameArguments {
		key.command = c.String()
	}
	if clue.reach <= sameFile {
		key.file = c.file
	}
	if clue.reach <= sameJob {
		key.job = c.Place.Job
	}
	if clue.reach == samePlace || c.Place.Kind != ci.Step { // a script is called by its name
		key.name = c.Place.Name
	}
	return key
}

// pairChecks finds each check of the base among those of the head.
func pairChecks(before, after []check) checkPairing {
	p := checkPairing{gone: slices.Clone(before), gained: slices.Clone(after)}
	for _, clue := range checkClues {
		p.pairBy(clue)
	}
	p.gone = slices.DeleteFunc(p.gone, func(c check) bool { return !c.canFail() })
	return p
}

func (p *checkPairing) pairBy(clue checkClue) {
	candidates := map[checkKey][]int{}
	for i, c := range p.gained {
		if c.canFail() == clue.fate.can {
			candidates[clue.key(c)] = append(candidates[clue.key(c)], i)
		}
	}
	p.gone = slices.DeleteFunc(p.gone, func(old check) bool {
		found := candidates[clue.key(old)]
		if old.canFail() != clue.fate.could || len(found) == 0 {
			return false
		}
		if clue.fate == newlyMasked {
			p.masked = append(p.masked, p.gained[found[0]])
		}
		p.gained[found[0]], candidates[clue.key(old)] = check{}, found[1:]
		return true
	})
	p.gained = slices.DeleteFunc(p.gained, func(c check) bool { return c.file == nil })
}
