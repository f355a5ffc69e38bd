package diff

import "github.com/gatepost-action/gatepost/internal/change"

// maxSteps bounds the search to about a second.
const maxSteps = 200_000_000

// commonLines marks the lines of a and of b that are in a longest common
// subsequence. It is Myers's algorithm in linear space.
func commonLines(a, b []string) (keptA, keptB []bool, err error) {
	// A line that only one side has cannot be common. Dropping those first makes
	// a rewritten file, the worst case for Myers, the easiest.
	ids := make(map[string]int, len(a))
	for i, line := range a {
		ids[line] = i
	}
	var s search
	var inA, inB []int // where the lines of s.a and s.b stand in a and b
	shared := make([]bool, len(a))
	for i, line := range b {
		if id, ok := ids[line]; ok {
			s.b, inB, shared[id] = append(s.b, id), append(inB, i), true
		}
	}
	for i, line := range a {
		if id := ids[line]; shared[id] {
			s.a, inA = append(s.a, id), append(inA, i)
		}
	}

	keptA, keptB = make([]bool, len(a)), make([]bool, len(b))
	s.keep = func(x, y int) { keptA[inA[x]], keptB[inB[y]] = true, true }
	s.forward, s.backward = make([]int, len(s.a)+len(s.b)+3), make([]int, len(s.a)+len(s.b)+3)
	if !s.compare(0, len(s.a), 0, len(s.b)) {
		return nil, nil, change.ErrReshuffled
	}
	return keptA, keptB, nil
}

type search struct {
	a, b              []int
	forward, backward []int // the furthest x on each diagonal x-y, from either corner
	steps             int
	keep              func(x, y int)
}

// compare aligns a[x0:x1] with b[y0:y1], and reports whether it stayed in budget.
func (s *search) compare(x0, x1, y0, y1 int) bool {
	for ; x0 < x1 && y0 < y1 && s.a[x0] == s.b[y0]; x0, y0 = x0+1, y0+1 {
		s.keep(x0, y0)
	}
	for ; x0 < x1 && y0 < y1 && s.a[x1-1] == s.b[y1-1]; x1, y1 = x1-1, y1-1 {
		s.keep(x1-1, y1-1)
	}
	if x0 == x1 || y0 == y1 {
		return true
	}
	x, y, ok := s.middle(x0, x1, y0, y1)
	return ok && s.compare(x0, x, y0, y) && s.compare(x, x1, y, y1)
}

// middle returns a point halfway along a shortest path through the box, by
// searching from both corners until the searches meet.
func (s *search) middle(x0, x1, y0, y1 int) (x, y int, ok bool) {
	zero := len(s.b) + 1 // the index of diagonal 0
	lowest, highest := x0-y1, x1-y0
	fLow, fHigh, bLow, bHigh := x0-y0, x0-y0, x1-y1, x1-y1
	odd := (fLow-bLow)%2 != 0
	s.forward[zero+fLow], s.backward[zero+bLow] = x0, x1

	// widen moves to the next round's diagonals, and puts beside each new one a sentinel that is never chosen.
	widen := func(furthest []int, low, high, sentinel int) (int, int) {
		if low--; low < lowest {
			low += 2
		} else {
			furthest[zero+low-1] = sentinel
		}
		if high++; high > highest {
			high -= 2
		} else {
			furthest[zero+high+1] = sentinel
		}
		s.steps += high - low + 1
		return low, high
	}
	for s.steps < maxSteps {
		fLow, fHigh = widen(s.forward, fLow, fHigh, -1)
		for k := fHigh; k >= fLow; k -= 2 {
			x = max(s.forward[zero+k-1]+1, s.forward[zero+k+1])
			for ; x < x1 && x-k < y1 && s.a[x] == s.b[x-k]; x++ {
				s.steps++
			}
			s.forward[zero+k] = x
			if odd && bLow <= k && k <= bHigh && s.backward[zero+k] <= x {
				return x, x - k, true
			}
		}
		bLow, bHigh = widen(s.backward, bLow, bHigh, len(s.a)+2)
		for k := bHigh; k >= bLow; k -= 2 {
			x = min(s.backward[zero+k-1], s.backward[zero+k+1]-1)
			for ; x > x0 && x-k > y0 && s.a[x-1] == s.b[x-k-1]; x-- {
				s.steps++
			}
			s.backward[zero+k] = x
			if !odd && fLow <= k && k <= fHigh && x <= s.forward[zero+k] {
				return x, x - k, true
			}
		}
	}
	return 0, 0, false
}
