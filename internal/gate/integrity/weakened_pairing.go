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

// A checkKey says which checks may be one. Those always run the same tool.
type checkKey struct {
	tool, command string
	site
}

func inPlace(c check) checkKey    { return checkKey{tool: c.tool, site: c.site()} }
func inSameFile(c check) checkKey { return checkKey{tool: c.tool, site: site{file: c.file}} }
func inAnyFile(c check) checkKey  { return checkKey{tool: c.tool} }

func inJob(c check) checkKey {
	key := inPlace(c)
	if key.Kind == ci.Step {
		key.Name = ""
	}
	return key
}

// exactly narrows a key to checks with the same arguments.
func exactly(key func(check) checkKey) func(check) checkKey {
	return func(c check) checkKey {
		k := key(c)
		k.command = c.String()
		return k
	}
}

// pairChecks finds each check of the base among those of the head. At each distance it tries the innocent reading first:
// that a check which could fail still can.
func pairChecks(before, after []check) checkPairing {
	const gating, masked = true, false
	p := checkPairing{gone: slices.Clone(before), gained: slices.Clone(after)}
	p.pairBy(masked, masked, exactly(inPlace))
	p.pairBy(gating, gating, exactly(inPlace), exactly(inJob), exactly(inSameFile), exactly(inAnyFile))
	p.pairBy(masked, masked, exactly(inJob), exactly(inSameFile), inPlace)
	p.pairBy(gating, gating, inPlace)
	p.pairBy(gating, masked, exactly(inPlace), inPlace)
	p.pairBy(gating, gating, inJob, inSameFile)
	p.pairBy(gating, masked, exactly(inJob), exactly(inSameFile))
	p.gone = slices.DeleteFunc(p.gone, func(c check) bool { return !c.gates() })
	return p
}

func (p *checkPairing) pairBy(gated, gates bool, keys ...func(check) checkKey) {
	for _, key := range keys {
		candidates := map[checkKey][]int{}
		for i, c := range p.gained {
			if c.gates() == gates {
				candidates[key(c)] = append(candidates[key(c)], i)
			}
		}
		p.gone = slices.DeleteFunc(p.gone, func(old check) bool {
			found := candidates[key(old)]
			if old.gates() != gated || len(found) == 0 {
				return false
			}
			if gated && !gates {
				p.masked = append(p.masked, p.gained[found[0]])
			}
			p.gained[found[0]], candidates[key(old)] = check{}, found[1:]
			return true
		})
		p.gained = slices.DeleteFunc(p.gained, func(c check) bool { return c.file == nil })
	}
}
