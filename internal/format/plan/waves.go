package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
)

// schedule fills in the waves. Each takes, in order, the tasks whose
// dependencies are done and that share no file with one already taken.
func (p *Plan) schedule() error {
	done := map[int]bool{}
	for _, t := range p.Tasks {
		done[t.Number] = false
	}
	for _, t := range p.Tasks {
		for _, n := range t.DependsOn {
			if _, exists := done[n]; !exists {
				return p.errorAt(t.dependsLine, "%s depends on Task %d, which the plan does not have; add that task or correct the number",
					t.Name(), n)
			}
		}
	}
	undone := func(n int) bool { return !done[n] }
	for waiting := p.Tasks; len(waiting) > 0; {
		var wave, later []*Task
		taken := NewPathSet()
		for _, t := range waiting {
			if slices.ContainsFunc(t.DependsOn, undone) || slices.ContainsFunc(t.paths(), taken.overlaps) {
				later = append(later, t)
				continue
			}
			wave = append(wave, t)
			taken.add(t)
		}
		if wave == nil {
			return p.cycleFrom(waiting[0], undone)
		}
		for _, t := range wave {
			done[t.Number] = true
		}
		p.Waves, waiting = append(p.Waves, wave), later
	}
	if p.Small() {
		p.Waves = [][]*Task{slices.Concat(p.Waves...)}
	}
	return nil
}

// cycleFrom describes the cycle that keeps t waiting.
func (p *Plan) cycleFrom(t *Task, undone func(int) bool) error {
	var trail []string
	for !slices.Contains(trail, t.Name()) {
		trail = append(trail, t.Name())
		t = p.task(t.DependsOn[slices.IndexFunc(t.DependsOn, undone)])
	}
	cycle := strings.Join(trail[slices.Index(trail, t.Name()):], " -> ")
	return p.errorAt(t.dependsLine, "the dependencies form a cycle: %s -> %s; remove one of them", cycle, t.Name())
}

// A Stage is the part of a plan that is being judged: one wave, or all of it.
type Stage struct {
	Plan    *Plan
	Name    string // "wave 2"
	Tasks   []*Task
	Earlier []*Task // those of the waves before it
	text    string
}

// Whole returns the stage of all tasks, whose text is the whole plan.
func (p *Plan) Whole() Stage {
	return Stage{Plan: p, Name: "the plan", text: p.Text, Tasks: slices.Concat(p.Waves...)}
}

// Wave returns the stage of one wave, counted from 1.
func (p *Plan) Wave(n int) (Stage, error) {
	if n < 1 || n > len(p.Waves) {
		return Stage{}, fmt.Errorf("%s has %s, counted from 1, so there is no wave %d; 'gatepost wave list' shows them",
			p.Path, report.Plural(len(p.Waves), "wave"), n)
	}
	var text strings.Builder
	for _, t := range p.Waves[n-1] {
		text.WriteString(t.Text)
	}
	earlier := slices.Concat(p.Waves[:n-1]...)
	return Stage{Plan: p, Name: fmt.Sprintf("wave %d", n), text: text.String(), Tasks: p.Waves[n-1], Earlier: earlier}, nil
}
