// Package spelling finds the word that a mistyped one was meant to be.
package spelling

import "strings"

// Nearest returns the candidate closest to word, if one is close enough for word to be a typo of it. It ignores
// letter case. Of equally close candidates it returns the first.
func Nearest(word string, candidates []string) (string, bool) {
	lower := strings.ToLower(word)
	best, bestDistance := "", max(2, len(word)/3)+1
	for _, candidate := range candidates {
		if gap := len(candidate) - len(word); gap >= bestDistance || -gap >= bestDistance {
			continue
		}
		if d := Distance(lower, strings.ToLower(candidate)); d < bestDistance && d < len(word) {
			best, bestDistance = candidate, d
		}
	}
	return best, best != ""
}

// Distance counts the insertions, deletions, replacements and swaps of neighbouring bytes that turn a into b.
func Distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			replace := old[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
