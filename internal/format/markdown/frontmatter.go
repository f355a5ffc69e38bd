package markdown

import "strings"

// frontMatter returns the YAML or TOML block that opens text, and the offset of
// what follows it.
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

// opensWithKey tells YAML from Markdown that stands between two rules.
func opensWithKey(matter string) bool {
	for line := range strings.Lines(matter) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return strings.Contains(line, ":") && !strings.ContainsAny(line[:1], "*->|")
		}
	}
	return false
}
