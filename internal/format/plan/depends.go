package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
)

const taskNumber = `(?:tasks?\s*|t)?#?(\d{1,9})\b`

var (
	parenthetical = lazy.Regexp(`\((?:[^()]|\([^()]*\))*\)`)
	// A reference is "Task 1", "2" or "Tasks 1-3", after any separator.
	reference = lazy.Regexp(`(?i)^(?:[\s,;&+/]|and\b)*` + taskNumber + `(?:\s*(?:-|–|\.\.|to|through)\s*` + taskNumber + `)?`)
	// A note ends the references, but a semicolon, a comma or "and" may resume them.
	resumption = lazy.Regexp(`(?i)(?:[,;]\s*(?:and\s+)?|\band\s+)tasks?\s*\d`)
	noteStart  = lazy.Regexp(`^(?:\s|[,;:–—]|\.(?:\s|$)|$)`)
)

func (p *Plan) readDependencies(t *Task, f field) error {
	t.dependsLine = f.line
	for _, it := range f.items {
		if saysNone().MatchString(it.text) {
			continue
		}
		numbers, ok := references(it.text)
		if f.name == "dependencies" && !strings.HasPrefix(strings.ToLower(it.text), "task") {
			continue // these are packages
		}
		if !ok {
			return p.errorAt(it.line, `cannot read what %s depends on in %q; write "Task 1, Task 2", "Tasks 1-3" or "none"`, t.Name(), it.text)
		}
		t.DependsOn = append(t.DependsOn, numbers...)
	}
	slices.Sort(t.DependsOn)
	t.DependsOn = slices.Compact(t.DependsOn)
	return nil
}

// references returns the task numbers in text, except those inside a note.
func references(text string) (numbers []int, ok bool) {
	text = strings.NewReplacer("*", "", "_", "", "`", "").Replace(parenthetical().ReplaceAllString(text, " "))
	for {
		m := reference().FindStringSubmatch(text)
		if m == nil {
			if numbers == nil || !noteStart().MatchString(text) {
				return nil, false
			}
			next := resumption().FindStringIndex(text)
			if next == nil {
				return numbers, true
			}
			if m = reference().FindStringSubmatch(text[next[0]:]); m == nil {
				return nil, false
			}
			text = text[next[0]:]
		}
		from, _ := strconv.Atoi(m[1]) // nine digits always fit
		to, _ := strconv.Atoi(cmp.Or(m[2], m[1]))
		if to < from || len(numbers)+to-from > maxTasks {
			return nil, false
		}
		for n := from; n <= to; n++ {
			numbers = append(numbers, n)
		}
		text = text[len(m[0]):]
	}
}
