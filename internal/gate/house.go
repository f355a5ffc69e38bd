package gate

import (
	"path"
	"slices"
)

// The house is the files of one kind that a repository already has. They show what it demands of the next one.
const (
	minHouse = 3
	// MaxSample is the most files that are read to learn what a house demands.
	MaxSample = 8
)

// House returns the peers, which are sorted paths, that set the standard for a file in folder: those in the same folder
// if there are enough, else all. It returns nil if all are too few, and the file's template sets the standard.
func House(peers []string, folder string) []string {
	near := slices.DeleteFunc(slices.Clone(peers), func(name string) bool { return path.Dir(name) != folder })
	switch {
	case len(near) >= minHouse:
		return near
	case len(peers) >= minHouse:
		return peers
	default:
		return nil
	}
}

// Sample returns up to n of a house's files, evenly spaced.
func Sample(house []string, n int) []string {
	sample := make([]string, min(n, len(house)))
	for i := range sample {
		sample[i] = house[(2*i+1)*len(house)/(2*len(sample))]
	}
	return sample
}

// Demands reports whether a house demands something that some of its sample have.
func Demands(have, sampled int) bool { return 2*have > sampled }
