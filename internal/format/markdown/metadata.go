package markdown

import "strings"

// A Field is a value that a document states about itself.
type Field struct {
	Span  // of the value in Text
	Value string
	Line  int
}

// Field finds the first statement of name, in any case: a key of the front
// matter, a line such as "Status: done" or "**Status:** done", a table row, or a
// heading with the value under it. Only the opening of the document and such a
// heading count, since further down "Status:" speaks of something else.
func (d *Document) Field(name string) (Field, bool) {
	for line := 2; line < 2+strings.Count(d.FrontMatter, "\n"); line++ {
		if text := d.Line(line); len(text) > len(name) && strings.EqualFold(text[:len(name)], name) {
			if f, ok := d.fieldOn(d.Text, line, name); ok {
				return f, true
			}
		}
	}
	for line, end := 1, d.LineAt(d.openingEnd()); line <= end; line++ {
		if f, ok := d.fieldOn(d.Prose, line, name); ok {
			return f, true
		}
	}
	for _, s := range d.Sections {
		if s.IsLabel() || s.Level > 3 {
			continue
		}
		if f, ok := d.fieldOn(d.Prose, s.Line, name); ok { // "## Status: done"
			return f, true
		}
		if body := s.Body.In(d.Prose); strings.EqualFold(s.Title, name) && s.Filled {
			start := s.Body.End - len(strings.TrimLeft(body, " \t\n"))
			return d.field(start, d.LineSpan(d.LineAt(start)).End), true
		}
	}
	return Field{}, false
}

// openingEnd returns where the opening ends: at the first heading after the
// title, or after that one's section if it is about the document itself.
func (d *Document) openingEnd() int {
	titled := false
	for _, s := range d.Sections {
		title := strings.ToLower(s.Title)
		switch {
		case s.IsLabel():
		case !titled:
			titled = true
		case !strings.Contains(title, "meta") && !strings.Contains(title, "info"):
			return d.LineSpan(s.Line).Start
		}
	}
	return len(d.Text)
}

// fieldOn reads "name: value" or "| name | value |" from a line of text, which is the document's Text or Prose.
func (d *Document) fieldOn(text string, line int, name string) (Field, bool) {
	span := d.LineSpan(line)
	rest := strings.TrimLeft(span.In(text), " \t|")
	if len(rest) < len(name) || !strings.EqualFold(rest[:len(name)], name) {
		return Field{}, false
	}
	// Prose blanks the marks between name and value, so they are read from Text.
	after := strings.TrimLeft(d.Text[span.End-len(rest)+len(name):span.End], " \t*_")
	if after == "" || !strings.ContainsAny(after[:1], ":|=") {
		return Field{}, false
	}
	f := d.field(span.End-len(after)+1, span.End)
	return f, f.Value != ""
}

// field returns the value between two offsets, without markup or any further table cell.
func (d *Document) field(start, end int) Field {
	const markup = " \t*_`\"'"
	value := strings.TrimLeft(d.Text[start:end], markup)
	start = end - len(value)
	value, _, _ = strings.Cut(value, "|")
	value, _, _ = strings.Cut(value, "<!--")
	value = strings.TrimRight(value, markup)
	return Field{Span: Span{start, start + len(value)}, Value: value, Line: d.LineAt(start)}
}

// frontMatter returns the YAML or TOML block that opens text, and the offset of what follows it.
func frontMatter(text string) (matter string, end int) {
	first, rest, _ := strings.Cut(text, "\n")
	delimiter := strings.TrimRight(first, " \t")
	if delimiter != "---" && delimiter != "+++" {
		return "", 0
	}
	start := len(first) + 1
	end = start
	for line := range strings.Lines(rest) {
		if closer := strings.TrimRight(line, " \t\n"); closer == delimiter || closer == "..." {
			if matter = text[start:end]; delimiter == "---" && !opensWithKey(matter) {
				break
			}
			return matter, end + len(line)
		}
		end += len(line)
	}
	return "", 0
}

// opensWithKey tells YAML from Markdown between two horizontal rules.
func opensWithKey(matter string) bool {
	for line := range strings.Lines(matter) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return strings.Contains(line, ":") && !strings.ContainsAny(line[:1], "*->|")
		}
	}
	return false
}
