package github

import (
	"cmp"
	"path"
	"slices"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
)

// maxRenameCandidates is how many files are read in search of edited renames,
// each of which may cost a request.
const maxRenameCandidates = 100

// A renameFinder finds renames among the files that are missing from GitHub's list.
type renameFinder struct {
	done           []change.File   // modified files, and the renames found so far
	deleted, added []difference    // not paired so far
	unread         map[string]bool // paths that may be renames, but were too many to compare
}

func (r *renameFinder) add(d difference) {
	switch f := d.file(); f.Status {
	case change.Deleted:
		r.deleted = append(r.deleted, d)
	case change.Added:
		r.added = append(r.added, d)
	default:
		r.done = append(r.done, f)
	}
}

// files returns all the files, those that are not paired as deleted and added.
func (r *renameFinder) files() []change.File {
	files := slices.Clone(r.done)
	for _, d := range slices.Concat(r.deleted, r.added) {
		f := d.file()
		f.MaybeRenamed = r.unread[d.path]
		files = append(files, f)
	}
	return files
}

type match struct {
	from, to difference
	score    int
}

// pair turns matches into renames, in their order, using no path twice.
func (r *renameFinder) pair(matches []match) {
	used := map[string]bool{}
	for _, m := range matches {
		if !used[m.from.path] && !used[m.to.path] {
			used[m.from.path], used[m.to.path] = true, true
			f := m.to.file()
			f.Status, f.OldPath, f.Edited = change.Renamed, m.from.path, m.from.before != m.to.after
			r.done = append(r.done, f)
		}
	}
	isUsed := func(d difference) bool { return used[d.path] }
	r.deleted, r.added = slices.DeleteFunc(r.deleted, isUsed), slices.DeleteFunc(r.added, isUsed)
}

// pairIdentical finds unedited renames. Like git, it prefers a source with the same file name.
func (r *renameFinder) pairIdentical() {
	type content struct {
		id   string
		kind change.Kind
	}
	sources := map[content][]difference{}
	for _, d := range r.deleted {
		key := content{d.before.id, d.before.kind}
		sources[key] = append(sources[key], d)
	}
	var matches []match
	for _, to := range r.added {
		key := content{to.after.id, to.after.kind}
		if same := sources[key]; len(same) > 0 {
			i := max(0, slices.IndexFunc(same, func(from difference) bool { return path.Base(from.path) == path.Base(to.path) }))
			matches = append(matches, match{from: same[i], to: to})
			sources[key] = slices.Delete(same, i, i+1)
		}
	}
	r.pair(matches)
}

// pairSimilar finds edited renames by their contents. If the candidates are too
// many to read, it records them as unread.
func (r *renameFinder) pairSimilar(objects *store) error {
	sources := slices.DeleteFunc(slices.Clone(r.deleted), func(from difference) bool {
		return !slices.ContainsFunc(r.added, func(to difference) bool { return mayBeAlike(from.before, to.after) })
	})
	targets := slices.DeleteFunc(slices.Clone(r.added), func(to difference) bool {
		return !slices.ContainsFunc(sources, func(from difference) bool { return mayBeAlike(from.before, to.after) })
	})
	candidates := slices.Concat(sources, targets)
	if len(candidates) > maxRenameCandidates {
		r.unread = map[string]bool{}
		for _, d := range candidates {
			r.unread[d.path] = true
		}
		return nil
	}

	sketches, err := inParallel(len(candidates), func(i int) (diff.Sketch, error) {
		d := candidates[i]
		data, err := objects.blob(d.path, cmp.Or(d.before, d.after))
		return diff.NewSketch(data), err
	})
	if err != nil {
		return err
	}
	var matches []match
	for i, from := range sources {
		for j, to := range targets {
			if score := sketches[i].Similarity(sketches[len(sources)+j]); score >= diff.RenameSimilarity {
				matches = append(matches, match{from, to, score})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	r.pair(matches)
	return nil
}

// mayBeAlike rules out by kind and size what git would never call a rename.
func mayBeAlike(a, b object) bool {
	smaller, larger := min(a.size, b.size), max(a.size, b.size)
	return a.kind == change.Regular && b.kind == change.Regular && smaller > 0 && smaller*100 >= larger*diff.RenameSimilarity
}
