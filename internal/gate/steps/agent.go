package steps

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
)

// An agent is a definition as the rules see it.
type agent struct {
	doc *markdown.Document
	// said is the text without comments and front matter; prose also lacks code.
	said, prose   string
	outside       passage // what stands in no step
	flows         []*flow // those with steps
	steps         []*step // of all flows
	unmatchedTags []tag   // closing tags that close nothing
}

// A flow is the steps of one <execution_flow> or <process>, or those outside any.
type flow struct {
	tag    // zero for the steps outside any flow
	steps  []*step
	open   []*step // while reading, innermost last
	closed bool
}

type step struct {
	tag
	name, priority string
	body           passage // without the steps inside it
	closedAt       int     // 0 if it never is
	hasSteps       bool
}

// A passage is some parts of the text.
type passage []markdown.Span

func (p passage) in(text string) string {
	var b strings.Builder
	for _, span := range p {
		b.WriteString(span.In(text) + "\n")
	}
	return b.String()
}

// read takes any text whose lines end in "\n", in linear time.
func read(text string) *agent {
	a := &agent{doc: markdown.Parse(text)}
	start := 0
	if matter := a.doc.FrontMatter; matter != "" {
		start = strings.IndexByte(text, '\n') + 1 + len(matter)
	}
	a.said, a.prose = mask(text, start)
	r := reader{agent: a, stack: []*flow{{closed: true}}}
	for t := range tags(text, a.prose) {
		r.passTo(t.start)
		r.at = t.end
		switch {
		case t.element == stepTag && t.closes:
			r.closeStep(t)
		case t.element == stepTag:
			r.openStep(t)
		case t.closes:
			r.closeFlow(t)
		case !t.empty && !t.broken:
			r.stack = append(r.stack, &flow{tag: t})
		}
	}
	r.passTo(len(text))
	return a
}

// A reader pairs tags.
type reader struct {
	*agent
	stack []*flow // the open flows, innermost last
	at    int
}

func (r *reader) flow() *flow { return r.stack[len(r.stack)-1] }

// passTo gives the text since the last tag to the step that holds it, which may
// be outside the innermost flow.
func (r *reader) passTo(end int) {
	owner := &r.outside
	for _, f := range r.stack[max(0, len(r.stack)-2):] {
		if len(f.open) > 0 {
			owner = &f.open[len(f.open)-1].body
		}
	}
	*owner = append(*owner, markdown.Span{Start: r.at, End: end})
}

func (r *reader) openStep(t tag) {
	f := r.flow()
	s := &step{tag: t, name: t.attributes["name"], priority: strings.ToLower(t.attributes["priority"])}
	if len(f.steps) == 0 {
		r.flows = append(r.flows, f)
	}
	if len(f.open) > 0 {
		f.open[len(f.open)-1].hasSteps = true
	}
	f.steps, r.steps = append(f.steps, s), append(r.steps, s)
	if t.empty {
		s.closedAt = t.end
	} else {
		f.open = append(f.open, s)
	}
}

func (r *reader) closeStep(t tag) {
	// A <process> without steps that is left open in a step was a placeholder.
	if n := len(r.stack); n > 1 && len(r.flow().steps) == 0 && len(r.stack[n-2].open) > 0 {
		r.stack = r.stack[:n-1]
	}
	f := r.flow()
	if len(f.open) == 0 {
		r.unmatchedTags = append(r.unmatchedTags, t)
		return
	}
	last := len(f.open) - 1
	f.open[last].closedAt, f.open = t.end, f.open[:last]
}

func (r *reader) closeFlow(t tag) {
	// Looking one flow further out keeps one unclosed flow from being two faults.
	for i := len(r.stack) - 1; i >= max(1, len(r.stack)-2); i-- {
		if r.stack[i].element == t.element {
			r.stack[i].closed, r.stack = true, r.stack[:i]
			return
		}
	}
	if len(r.flow().steps) > 0 {
		r.unmatchedTags = append(r.unmatchedTags, t)
	}
}

// last returns the step that ends the flow: the final one, or one that holds it.
func (f *flow) last() *step {
	final := f.steps[len(f.steps)-1]
	if i := slices.IndexFunc(f.steps, func(s *step) bool { return s.closedAt > final.start }); i >= 0 {
		return f.steps[i]
	}
	return final
}
