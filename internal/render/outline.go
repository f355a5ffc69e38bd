package render

import "bytes"

// A block is a part of a document that can be shortened. It is either an item, which is kept or dropped whole, or a
// head and a tail around other blocks, which are shown only if some item between them is.
type block struct {
	item       string
	head, tail string
	parts      []block
}

func (b *block) add(parts ...block) {
	b.parts = append(b.parts, parts...)
}

// A page takes items in order until one does not fit, and counts the rest.
type page struct {
	bytes.Buffer
	leftOut int
}

// write adds as much of b as keeps the page within limit bytes.
func (p *page) write(b block, limit int) {
	if b.item != "" {
		if p.leftOut > 0 || p.Len()+len(b.item) > limit {
			p.leftOut++
		} else {
			p.WriteString(b.item)
		}
		return
	}
	before := p.Len()
	p.WriteString(b.head)
	for _, part := range b.parts {
		p.write(part, limit-len(b.tail))
	}
	if p.Len() == before+len(b.head) {
		p.Truncate(before)
	} else {
		p.WriteString(b.tail)
	}
}
