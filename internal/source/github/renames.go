package github

import (
	"cmp"
	"path"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/diff"
)

// maxRenameCandidates is how many files are read in search of edited renames,
// each of which may cost a request.
const maxRenameCandidates = 100

// A pairing finds renames among the files that GitHub's list did not reach.
type pairing struct {
	files          []change.File // those that are settled
	deleted, added []difference
}

func (p *pairing) add(d difference) {
	switch f := d.file(); f.Status {
	case change.Deleted:
		p.deleted = append(p.deleted, d)
	case change.Added:
		p.added = append(p.added, d)
	default:
		p.files = append(p.files, f)
	}
}

// all returns the settled files, and the others as deleted and added.
func (p *pairing) all() []change.File {
	return slices.Concat(p.files, filesOf(p.deleted), filesOf(p.added))
}

func filesOf(differences []difference) []change.File {
	var files []change.File
	for _, d := range differences {
		files = append(files, d.file())
	}
	return files
}

type match struct {
	from, to difference
	score    int
}

// settle makes renames of matches, in their order, using no path twice.
func (p *pairing) settle(matches []match) {
	used := map[string]bool{}
	for _, m := range matches {
		if !used[m.from.path] && !used[m.to.path] {
			used[m.from.path], used[m.to.path] = true, true
			f := m.to.file()
			f.Status, f.OldPath, f.Edited = change.Renamed, m.from.path, m.from.before.id != m.to.after.id
			p.files = append(p.files, f)
		}
	}
	isUsed := func(d difference) bool { return used[d.path] }
	p.deleted, p.added = slices.DeleteFunc(p.deleted, isUsed), slices.DeleteFunc(p.added, isUsed)
}

// pairIdentical prefers, as git does, a source with the same file name.
func (p *pairing) pairIdentical() {
	type content struct {
		id   string
		kind change.Kind
	}
	sources := map[content][]difference{}
	for _, d := range p.deleted {
		key := content{d.before.id, d.before.kind}
		sources[key] = append(sources[key], d)
	}
	var matches []match
	for _, to := range p.added {
		key := content{to.after.id, to.after.kind}
		if same := sources[key]; len(same) > 0 {
			i := max(0, slices.IndexFunc(same, func(from difference) bool { return path.Base(from.path) == path.Base(to.path) }))
			matches = append(matches, match{from: same[i], to: to})
			sources[key] = slices.Delete(same, i, i+1)
		}
	}
	p.settle(matches)
}

// pairSimilar finds edited renames by their contents. If the candidates are too
// many to read, it returns them instead.
func (p *pairing) pairSimilar(objects *store) (unpaired []change.File, err error) {
	sources := slices.DeleteFunc(slices.Clone(p.deleted), func(from difference) bool {
		return !slices.ContainsFunc(p.added, func(to difference) bool { return mayBeAlike(from.before, to.after) })
	})
	targets := slices.DeleteFunc(slices.Clone(p.added), func(to difference) bool {
		return !slices.ContainsFunc(sources, func(from difference) bool { return mayBeAlike(from.before, to.after) })
	})
	candidates := slices.Concat(sources, targets)
	if len(candidates) > maxRenameCandidates {
		return filesOf(candidates), nil
	}

	sketches := make([]diff.Sketch, len(candidates))
	var group errgroup.Group
	group.SetLimit(maxInFlight)
	for i, d := range candidates {
		group.Go(func() error {
			data, err := objects.blob(d.path, cmp.Or(d.before, d.after))
			sketches[i] = diff.NewSketch(data)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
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
	p.settle(matches)
	return nil, nil
}

// mayBeAlike rules out by kind and size what git would never call a rename.
func mayBeAlike(a, b object) bool {
	smaller, larger := min(a.size, b.size), max(a.size, b.size)
	return a.kind == change.Regular && b.kind == change.Regular && smaller > 0 && smaller*100 >= larger*diff.RenameSimilarity
}
