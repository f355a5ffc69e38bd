package steps

import "strings"

const (
	stepTag = "step"
	spaces  = " \t\n"
)

// A tag opens or closes a step or a flow.
type tag struct {
	element    string // in lower case
	start, end int
	attributes map[string]string
	closes     bool // </step>
	empty      bool // <step/>
	broken     bool // it lacks a closing quote or ">"
}

// tags returns the tags in prose. It reads attributes from text, because a value may contain backticks.
func tags(text, prose string) (found []tag) {
	for at := 0; at < len(prose); at++ {
		if prose[at] != '<' || strings.HasSuffix(prose[:at], `\`) {
			continue
		}
		if t, ok := tagAt(text, at); ok && !t.isMention(prose) {
			found, at = append(found, t), t.end-1
		}
	}
	return found
}

// tagAt parses the step or flow tag at an offset, if there is one.
func tagAt(text string, at int) (tag, bool) {
	rest, closes := strings.CutPrefix(text[at+1:], "/")
	for _, element := range []string{stepTag, "execution_flow", "process"} {
		n := len(element)
		if len(rest) > n && strings.EqualFold(rest[:n], element) && strings.ContainsAny(rest[n:n+1], spaces+"/>") {
			t := tag{element: element, start: at, end: len(text) - len(rest) + n, closes: closes}
			t.readAttributes(text)
			return t, true
		}
	}
	return tag{}, false
}

func (t *tag) readAttributes(text string) {
	t.attributes = map[string]string{}
	for rest := text[t.end:]; ; {
		rest = strings.TrimLeft(rest, spaces)
		switch {
		case rest == "" || rest[0] == '<':
			t.broken = true
			return
		case rest[0] == '>' || strings.HasPrefix(rest, "/>"):
			t.empty = rest[0] == '/'
			t.end = len(text) - len(rest) + strings.IndexByte(rest, '>') + 1
			return
		}
		var key, value string
		key, rest = cutWord(rest, "=")
		if after, ok := strings.CutPrefix(strings.TrimLeft(rest, spaces), "="); ok {
			if value, rest, ok = cutValue(strings.TrimLeft(after, spaces)); !ok {
				t.broken = true
				return
			}
			t.attributes[strings.ToLower(key)] = strings.TrimSpace(value)
		}
	}
}

// cutWord splits s at a space, the end of the tag, or one of stops.
func cutWord(s, stops string) (word, rest string) {
	for i := range len(s) {
		if strings.IndexByte(spaces+"<>", s[i]) >= 0 || strings.IndexByte(stops, s[i]) >= 0 || strings.HasPrefix(s[i:], "/>") {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

// cutValue splits off an attribute's value. It fails if the quote is not closed before a step tag on a later line.
func cutValue(s string) (value, rest string, ok bool) {
	if s == "" || s[0] != '"' && s[0] != '\'' {
		value, rest = cutWord(s, "")
		return value, rest, true
	}
	value, rest, ok = strings.Cut(s[1:], s[:1])
	_, later, _ := strings.Cut(strings.ToLower(value), "\n")
	return value, rest, ok && !strings.Contains(later, "<step") && !strings.Contains(later, "</step")
}

// isMention reports whether a sentence only mentions the tag, as in "each <step> runs once" or "kill <process>".
func (t *tag) isMention(prose string) bool {
	if t.closes { // as in "between <step> and </step>"
		name, _, _ := strings.Cut(prose[t.start+len("</"):], ">")
		near := prose[max(t.start-80, 0):t.start]
		line := near[strings.LastIndexByte(near, '\n')+1:]
		return strings.Contains(strings.TrimSpace(line), " <"+name+">")
	}
	if len(t.attributes) > 0 {
		return false
	}
	before := strings.TrimRight(prose[:t.start], " \t")
	return before != "" && !strings.ContainsAny(before[len(before)-1:], "\n>")
}
