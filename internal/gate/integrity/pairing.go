package integrity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/code"
)

// How alike, from 0 to 1, the bodies of two tests are when they count as one test under another name.
const (
	// surelyAlike is enough to block on, and probablyAlike to stay silent on.
	surelyAlike   = 0.8
	probablyAlike = 0.6
	// looselyAlike is enough for tests that also share a name, or a file that lost one and gained the other.
	looselyAlike = 0.35
)

// maxComparisons bounds the search for alike bodies, which takes the product of the tests that are gone and new.
const maxComparisons = 1_000_000

// A wording is what a test's body says, whatever its layout, its comments and its skip marker.
type wording struct {
	text  string
	pairs map[string]bool // of adjacent words
}

func (t *test) words() wording {
	w, _ := t.wording.get(func() (wording, error) {
		var words []string
		if len(t.Body) == 0 { // its body is an expression
			words = wordsOf(strings.Replace(t.Filled(), t.name, "", 1))
		}
		for s := range code.Walk(t.Body) {
			if s != t.skip && s.Text != `""` { // which is a docstring
				words = append(words, wordsOf(s.Filled())...)
			}
		}
		w := wording{strings.Join(words, " "), map[string]bool{}}
		for i := range len(words) - 1 {
			w.pairs[words[i]+" "+words[i+1]] = true
		}
		return w, nil
	})
	return w
}

// likeness returns the share of their pairs of words that two tests have in common.
func likeness(a, b *test) float64 {
	x, y := a.words().pairs, b.words().pairs
	if len(x) > len(y) {
		x, y = y, x
	}
	common := 0
	for pair := range x {
		if y[pair] {
			common++
		}
	}
	return 2 * float64(common) / float64(max(len(x)+len(y), 1))
}

// A pair is one test at the base and at the head.
type pair struct{ before, after *test }

// A pairing says what became of tests.
type pairing struct {
	pairs     []pair
	gone, new []*test
}

// A clue is a way to tell that two tests are one: they have the same key, and are at least so alike.
type clue struct {
	key   func(*test) string
	alike float64
}

func inFile(key func(*test) string) func(*test) string {
	return func(t *test) string { return t.file.Path + "\x00" + key(t) }
}

func byName(t *test) string        { return t.name }
func byNameAndBody(t *test) string { return t.name + "\x00" + t.words().text }
func anywhere(*test) string        { return "" }

// clues are in order of strength.
var clues = []clue{
	{key: inFile(func(t *test) string { return t.fullName() + "\x00" + t.words().text })},
	{key: inFile(byNameAndBody)},
	{key: byNameAndBody},
	{key: inFile((*test).fullName)},
	{key: inFile(byName), alike: looselyAlike},
	{key: byName, alike: probablyAlike},
	{key: inFile(anywhere), alike: probablyAlike},
	{key: anywhere, alike: probablyAlike},
}

// pairTests finds each test of the base among those of the head. By each clue it first pairs tests that run, or do not,
// on both sides: a skipped twin is then not taken for a test that was skipped.
func pairTests(before, after []*test) pairing {
	p := pairing{gone: slices.Clone(before), new: slices.Clone(after)}
	for _, c := range clues {
		p.pairBy(c, func(a, b *test) bool { return a.runs() == b.runs() })
		p.pairBy(c, func(a, b *test) bool {
			if c.alike > 0 && a.name != b.name {
				return likeness(a, b) >= surelyAlike
			}
			return a.name != "" || likeness(a, b) >= surelyAlike
		})
	}
	return p
}

func (p *pairing) pairBy(c clue, fits func(before, after *test) bool) {
	if len(p.gone) == 0 || len(p.new) == 0 {
		return
	}
	candidates := map[string][]*test{}
	for _, t := range p.new {
		candidates[c.key(t)] = append(candidates[c.key(t)], t)
	}
	type match struct {
		pair
		alike float64
	}
	var matches []match
	taken, comparisons := map[*test]bool{}, 0
	take := func(m pair) { p.pairs, taken[m.before], taken[m.after] = append(p.pairs, m), true, true }
	for _, before := range p.gone {
		for _, after := range candidates[c.key(before)] {
			if comparisons++; comparisons > maxComparisons && c.alike > 0 {
				break
			}
			if taken[after] || !fits(before, after) {
				continue
			}
			if c.alike == 0 {
				take(pair{before, after})
				break
			}
			if alike := likeness(before, after); alike >= c.alike {
				matches = append(matches, match{pair{before, after}, alike})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.alike, a.alike) })
	for _, m := range matches {
		if !taken[m.before] && !taken[m.after] {
			take(m.pair)
		}
	}
	isTaken := func(t *test) bool { return taken[t] }
	p.gone, p.new = slices.DeleteFunc(p.gone, isTaken), slices.DeleteFunc(p.new, isTaken)
}

// union returns the files of several lists, each once.
func union(lists ...[]*file) []*file {
	seen := map[*file]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(f *file) bool {
		repeated := seen[f]
		seen[f] = true
		return repeated
	})
}
