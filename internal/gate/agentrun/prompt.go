package agentrun

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

// A completedTask is a row or an item of <completed_tasks>.
type completedTask struct {
	num     int
	commits []string
	line    int
	source  string
}

var (
	// opening matches the tag only at the start or end of a line. Anywhere else it is only being mentioned.
	opening      = lazy.Regexp(`(?im)^[ \t]*<completed_tasks(?:\s[^>]*)?>|<completed_tasks>[ \t]*$`)
	commitHeader = lazy.Regexp(`(?i)\b(?:commit|hash|sha)(?:s|es)?\b`)
	closing      = lazy.Regexp(`(?i)</completed_tasks>`)
	item         = lazy.Regexp(`(?i)^\s*(?:[-*+]\s|\d+[.)]\s|\W*task\s*#?\d)`)
	number       = lazy.Regexp(`(?i)^\W*(?:\d+[.)]\s+\W*|x\]\W*)?task\s*#?(\d{1,6})\b|^\W*t?(\d{1,6})\b`)
	commitID     = lazy.Regexp(`(?i)\b[0-9a-f]{7,64}\b`)
)

// parseCompleted returns the completed tasks of a prompt whose lines end in "\n". A prompt without the tag has none.
func parseCompleted(name, text string) ([]completedTask, error) {
	var tasks []completedTask
	for _, open := range opening().FindAllStringIndex(text, -1) {
		line := 1 + strings.Count(text[:open[1]], "\n")
		end := closing().FindStringIndex(text[open[1]:])
		if end == nil {
			return nil, fmt.Errorf("%s:%d: <completed_tasks> is never closed; end it with </completed_tasks>", name, line)
		}
		body := text[open[1] : open[1]+end[0]]
		found := readTasks(body, line, len(tasks))
		if found == nil && commitID().MatchString(body) {
			return nil, fmt.Errorf("%s:%d: cannot read the completed tasks; give each a row or a bullet, with its number and commit", name, line)
		}
		tasks = append(tasks, found...)
	}
	if at := closing().FindStringIndex(text); at != nil && !opening().MatchString(text) && !strings.HasSuffix(text[:at[0]], "`") {
		return nil, fmt.Errorf("%s:%d: cannot tell where the completed tasks begin; put <completed_tasks> on a line of its own",
			name, 1+strings.Count(text[:at[0]], "\n"))
	}
	return tasks, nil
}

func readTasks(body string, line, earlier int) []completedTask {
	var tasks []completedTask
	commitColumn, inTable := -1, false
	for i, text := range strings.Split(body, "\n") {
		cells := strings.Split(strings.Trim(strings.ReplaceAll(text, `\|`, " "), "| \t"), "|")
		commits := text
		switch isRow := len(cells) > 1; {
		case isRow && !inTable && !commitID().MatchString(text) && !number().MatchString(text):
			inTable = true
			commitColumn = slices.IndexFunc(cells, commitHeader().MatchString)
			continue
		case strings.Trim(text, "|-: \t") == "":
			continue
		case isRow && commitColumn >= 0:
			commits = strings.Join(cells[min(commitColumn, len(cells)):min(commitColumn+1, len(cells))], "")
		case isRow:
		case len(tasks) > 0 && (!item().MatchString(text) || indentOf(text) > indentOf(tasks[len(tasks)-1].source)):
			// The line continues the item above.
			last := &tasks[len(tasks)-1]
			last.commits = append(last.commits, commitIDs(text, false)...)
			continue
		case !item().MatchString(text):
			continue
		}
		t := completedTask{num: earlier + len(tasks) + 1, line: line + i, source: text, commits: commitIDs(commits, commits != text)}
		if m := number().FindStringSubmatch(text); m != nil && !slices.Contains(t.commits, m[2]) {
			t.num, _ = strconv.Atoi(m[1] + m[2]) // six digits always fit
		}
		tasks = append(tasks, t)
	}
	return tasks
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// commitIDs finds the commit ids in text. Unless known says that text holds only ids, it prefers those after "commit" or
// "(", or at the end, to words that only look like one, such as "ed25519".
func commitIDs(text string, known bool) []string {
	var sure, likely []string
	for _, at := range commitID().FindAllStringIndex(text, -1) {
		word, before := text[at[0]:at[1]], strings.ToLower(strings.TrimRight(text[:at[0]], " :`*"))
		hasDigit, last := strings.ContainsAny(word, "0123456789"), strings.Trim(text[at[1]:], " .)`*|") == ""
		switch {
		case known, strings.HasSuffix(before, "commit"), strings.HasSuffix(before, "commits"), strings.HasSuffix(before, "("),
			sure != nil && strings.HasSuffix(before, ","):
			sure = append(sure, word)
		case strings.HasSuffix(text[:at[0]], "/") || !hasDigit:
		case last && (sure == nil || strings.HasSuffix(before, "and")):
			if !strings.HasSuffix(before, ",") {
				likely = nil
			}
			sure = append(append(sure, likely...), word)
		case strings.Trim(word, "0123456789") != "":
			likely = append(likely, word)
		}
	}
	if sure == nil {
		return likely
	}
	return sure
}
