package report

import (
	"fmt"
	"strings"
)

// Code quotes a name for a message as Markdown would: between runs of backticks longer than any inside it.
// Renderers still treat the whole message as untrusted text.
func Code(name string) string {
	longest, run := 0, 0
	for _, b := range []byte(name) {
		if run++; b != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	if longest == 0 {
		return "`" + name + "`"
	}
	fence := strings.Repeat("`", longest+1)
	return fence + " " + name + " " + fence
}

// Names returns what a message holds in [Code] spans.
func Names(message string) (names []string) {
	for {
		_, rest, found := strings.Cut(message, "`")
		if !found {
			return names
		}
		inside := strings.TrimLeft(rest, "`")
		var name string
		name, message, _ = strings.Cut(inside, "`"+rest[:len(rest)-len(inside)])
		names = append(names, name)
	}
}

// Plural counts a noun whose plural ends in s: "1 file", "2 files".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Join lists items in prose: "a, b or c".
func Join(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Some lists the first few names as code and counts the rest.
func Some(names []string) string {
	const shown = 3
	var items []string
	for _, name := range names[:min(shown, len(names))] {
		items = append(items, Code(name))
	}
	if len(names) > shown {
		items = append(items, fmt.Sprintf("%d more", len(names)-shown))
	}
	return Join(items, "and")
}
