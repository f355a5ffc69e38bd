package steps

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
)

// An agent is a parsed agent definition.
type agent struct {
	doc *markdown.Document
	// visible is the text with comments and front matter blanked out. prose also has code masked.
	visible, prose string
	outside        spans   // the text outside all steps
	flows          []*flow // those with steps
	steps          []*step // of all flows
	unmatchedTags  []tag   // closing tags that close nothing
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
	body           spans // without the steps inside it
	closedAt       int   // the offset after its closing tag, or 0 if it has none
	hasSteps       bool
}

// spans are ranges of the text, not necessarily adjacent.
type spans []markdown.Span

func (p spans) in(text string) string {
	var b strings.Builder
	for _, span := range p {
		b.WriteString(span.In(text) + "\n")
	}
	return b.String()
}

// parse accepts any text whose lines end in "\n", and runs in linear time.
func parse(text string) *agent {
	a := &agent{doc: markdown.Parse(text)}
	start := 0
	if frontMatter := a.doc.FrontMatter; frontMatter != "" {
		start = strings.IndexByte(text, '\n') + 1 + len(frontMatter)
	}
	a.visible, a.prose = mask(text, start)
	p := parser{agent: a, stack: []*flow{{closed: true}}}
	for _, t := range tags(text, a.prose) {
		p.addText(t.start)
		p.at = t.end
		switch {
		case t.element == stepTag && t.closes:
			p.closeStep(t)
		case t.element == stepTag:
			p.openStep(t)
		case t.closes:
			p.closeFlow(t)
		case !t.empty && !t.broken:
			p.stack = append(p.stack, &flow{tag: t})
		}
	}
	p.addText(len(text))
	return a
}

// A parser matches opening and closing tags.
type parser struct {
	*agent
	stack []*flow // the open flows, innermost last
	at    int
}

func (p *parser) flow() *flow { return p.stack[len(p.stack)-1] }

// addText adds the text since the last tag to the open step, which may belong to the enclosing flow.
func (p *parser) addText(end int) {
	owner := &p.outside
	for _, f := range p.stack[max(0, len(p.stack)-2):] {
		if len(f.open) > 0 {
			owner = &f.open[len(f.open)-1].body
		}
	}
	*owner = append(*owner, markdown.Span{Start: p.at, End: end})
}

func (p *parser) openStep(t tag) {
	f := p.flow()
	name := cmp.Or(t.attributes["name"], t.attributes["id"], t.attributes["n"]) // some tools only number their steps
	s := &step{tag: t, name: name, priority: strings.ToLower(t.attributes["priority"])}
	if len(f.steps) == 0 {
		p.flows = append(p.flows, f)
	}
	if len(f.open) > 0 {
		f.open[len(f.open)-1].hasSteps = true
	}
	f.steps, p.steps = append(f.steps, s), append(p.steps, s)
	if t.empty {
		s.closedAt = t.end
	} else {
		f.open = append(f.open, s)
	}
}

func (p *parser) closeStep(t tag) {
	// A <process> without steps that is left open in a step was a placeholder.
	if n := len(p.stack); n > 1 && len(p.flow().steps) == 0 && len(p.stack[n-2].open) > 0 {
		p.stack = p.stack[:n-1]
	}
	f := p.flow()
	if len(f.open) == 0 {
		p.unmatchedTags = append(p.unmatchedTags, t)
		return
	}
	last := len(f.open) - 1
	f.open[last].closedAt, f.open = t.end, f.open[:last]
}

func (p *parser) closeFlow(t tag) {
	// Also trying the enclosing flow keeps one unclosed flow from being reported twice.
	for i := len(p.stack) - 1; i >= max(1, len(p.stack)-2); i-- {
		if p.stack[i].element == t.element {
			p.stack[i].closed, p.stack = true, p.stack[:i]
			return
		}
	}
	if len(p.flow().steps) > 0 {
		p.unmatchedTags = append(p.unmatchedTags, t)
	}
}

// last returns the step that ends the flow: the final one, or the outermost step that contains it.
func (f *flow) last() *step {
	final := f.steps[len(f.steps)-1]
	if i := slices.IndexFunc(f.steps, func(s *step) bool { return s.closedAt > final.start }); i >= 0 {
		return f.steps[i]
	}
	return final
}
