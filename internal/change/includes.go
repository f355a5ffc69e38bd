package change

import "slices"

// Includes reports whether each of others is, as written, one of ps.
func (ps Patterns) Includes(others Patterns) bool {
	return !slices.ContainsFunc(others, func(other Pattern) bool {
		return !slices.ContainsFunc(ps, func(p Pattern) bool { return p.source == other.source })
	})
}
