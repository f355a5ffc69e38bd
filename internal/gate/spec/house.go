package spec

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// houses learns which sections a repository's own specs have. It reads nothing until it is asked.
type houses struct {
	specContext // at the merge base; it has no dialect

	specs    func() (map[DialectName][]string, error)
	classify func(name string) (*dialect, bool, error)
	known    lazy.Map[string, []*topic] // by the sample's paths
}

func (j *judge) newHouses() *houses {
	h := &houses{specContext: specContext{repo: j.baseRepo, settings: &j.Gate}, classify: j.classify}
	h.specs = sync.OnceValues(h.findSpecs)
	return h
}

// findSpecs returns the specs at the merge base, by dialect. Two that are judged together count once.
func (h *houses) findSpecs() (map[DialectName][]string, error) {
	if err := h.repo.head.load(); err != nil {
		return nil, err
	}
	specs := map[DialectName][]string{}
	for _, name := range h.repo.head.files {
		d, isSpec, err := h.classify(name)
		if err != nil {
			return nil, err
		}
		if isSpec && !slices.ContainsFunc(d.partnersOf(name, h.repo.head.files), func(partner string) bool { return partner < name }) {
			specs[d.name] = append(specs[d.name], name)
		}
	}
	return specs, nil
}

// demandedOf returns the sections that a spec must have: those of its template that most of its house have too.
func (h *houses) demandedOf(s *Spec) ([]*topic, error) {
	specs, err := h.specs()
	if err != nil {
		return nil, fmt.Errorf("cannot list the repository's other specs: %w", err)
	}
	template := slices.DeleteFunc(slices.Clone(topics), func(tp *topic) bool { return slices.Contains(s.dialect.optional, tp) })
	house := gate.House(specs[s.dialect.name], path.Dir(s.Path))
	if house == nil {
		return template, nil
	}
	sample := h.sample(house)
	usual, err := h.known.Get(fmt.Sprintf("%q", sample), func() ([]*topic, error) { return h.usualIn(sample) })
	if err != nil {
		return nil, fmt.Errorf("cannot tell which sections the repository's other specs have: %w", err)
	}
	return slices.DeleteFunc(template, func(tp *topic) bool { return !slices.Contains(usual, tp) }), nil
}

// sample returns the files to read for each spec of a house's sample. It takes fewer specs if they span several files.
func (h *houses) sample(house []string) [][]string {
	for n := gate.MaxSample; ; n-- {
		var sample [][]string
		for _, name := range gate.Sample(house, n) {
			sample = append(sample, h.filesToRead(name))
		}
		if len(slices.Concat(sample...)) <= gate.MaxSample || n == 1 {
			return sample
		}
	}
}

// filesToRead returns the files that show which sections a spec has. If it has fragments, the first stands for the whole.
func (h *houses) filesToRead(name string) []string {
	d, _, _ := h.classify(name) // findSpecs met any error
	if fragments := related(h.repo.head.files, name, d.fragments); fragments != nil {
		return fragments[:1]
	}
	return append(d.partnersOf(name, h.repo.head.files), name)
}

// usualIn returns the topics that most specs of a sample cover.
func (h *houses) usualIn(sample [][]string) ([]*topic, error) {
	specs, errs := make([][]*Spec, len(sample)), make([]error, len(sample))
	var readers sync.WaitGroup
	for i, names := range sample {
		readers.Go(func() { specs[i], errs[i] = h.loadVoters(names) })
	}
	readers.Wait()
	specs = slices.DeleteFunc(specs, func(files []*Spec) bool { return files == nil })
	return slices.DeleteFunc(slices.Clone(topics), func(tp *topic) bool {
		have := 0
		for _, files := range specs {
			if slices.ContainsFunc(files, func(s *Spec) bool { return s.covers(tp) }) {
				have++
			}
		}
		return len(specs) > 0 && !gate.Demands(have, len(specs))
	}), cmp.Or(errs...)
}

// loadVoters leaves out the files that could never be judged, and those that abstain.
func (h *houses) loadVoters(names []string) (specs []*Spec, err error) {
	for _, name := range names {
		c := h.specContext
		c.dialect, _, _ = h.classify(name)
		switch s, err := c.load(Draft{Path: name}); {
		case err == nil && !h.abstains(s):
			specs = append(specs, s)
		case err != nil && !isUnjudgeable(err):
			return nil, err
		}
	}
	return specs, nil
}

// abstains reports whether a file says nothing of what its house demands, because it is no spec or may need no criteria.
// It reads no other file.
func (h *houses) abstains(s *Spec) bool {
	if s.isNoteOnAStory() {
		return true
	}
	exemption := s.dialect.noCriteria
	if exemption.file == "" {
		return exemption.isIn(s.Doc.FrontMatter)
	}
	return !s.covers(&acceptance) && (!s.hasPartWithCriteria() || h.repo.head.has(path.Join(path.Dir(s.Path), exemption.file)))
}
