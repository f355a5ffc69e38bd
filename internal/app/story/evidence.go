package story

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// isEvidence reports whether an artifact is that of a successful builder or fixer.
func isEvidence(a *bmad.Artifact) bool {
	return a.Outcome == bmad.Succeeded && (a.Role == bmad.Builder || a.Role == bmad.Fixer)
}

// evidence is what a story's artifacts show.
type evidence struct {
	files         []string // claimed and in the tree
	done, refuted []wording
	locate        locator
}

func gatherEvidence(artifacts []*bmad.Artifact, locate locator) *evidence {
	e := &evidence{locate: locate}
	for _, a := range artifacts {
		for _, text := range a.Refuted {
			e.refuted = append(e.refuted, wordingOf(text))
		}
		if a.Outcome != bmad.Succeeded {
			continue
		}
		for _, text := range a.Tasks {
			e.done = append(e.done, wordingOf(text))
		}
		if !isEvidence(a) {
			continue
		}
		for _, claim := range a.Files {
			path, exists := locate(claim.Path)
			if exists && claim.Action != bmad.Deleted && !slices.Contains(e.files, path) {
				e.files = append(e.files, path)
			}
		}
	}
	return e
}

// checkFiles reports whether all the named files were claimed, and whether any is missing from the tree.
func (e *evidence) checkFiles(named []string) (claimed, missing bool) {
	claimed = len(named) > 0
	for _, name := range named {
		path, exists := e.locate(name)
		// Tasks often give only the tail of a path.
		found := slices.ContainsFunc(e.files, func(file string) bool {
			return exists && file == path || !exists && strings.HasSuffix(file, "/"+name)
		})
		claimed, missing = claimed && found, missing || !exists && !found
	}
	return claimed, missing
}

// needsMoreThanFiles recognises a task that is not done just because the files that it
// names were written: one that deletes them, or that tests them.
func needsMoreThanFiles(task bmad.Task) bool {
	text := strings.ToLower(task.Text)
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
	}
	namesTest := slices.ContainsFunc(task.Paths, func(path string) bool {
		return strings.Contains(strings.ToLower(path), "test") || strings.Contains(strings.ToLower(path), "spec")
	})
	return says("delete `", "remove `", "delete file", "remove file") || says("test for", "tests for", "test `") && !namesTest
}

// tasksToTick returns the indexes of the open tasks that the evidence shows to be done.
func (e *evidence) tasksToTick(tasks []bmad.Task) []int {
	// What the subtasks of a task say about it. They follow it, so go backwards.
	type subtasks struct{ some, open, contradict bool }
	below := make([]subtasks, len(tasks))
	var ticked []int
	for i, task := range slices.Backward(tasks) {
		claimed, missing := e.checkFiles(task.Paths)
		text, sub := wordingOf(task.Text), below[i]
		refuted := slices.ContainsFunc(e.refuted, func(w wording) bool { return w.mayMatch(text) })
		own := claimed && !needsMoreThanFiles(task) || slices.ContainsFunc(e.done, func(w wording) bool { return w.matches(text) })
		tick := task.IsOpen() && !refuted && !sub.contradict && (own || sub.some && !sub.open)
		if tick {
			ticked = append(ticked, i)
		}
		if task.Parent >= 0 {
			open, parent := !task.Done && !tick, &below[task.Parent]
			parent.some, parent.open = true, parent.open || open
			parent.contradict = parent.contradict || open && (refuted || missing || sub.contradict)
		}
	}
	slices.Reverse(ticked)
	return ticked
}

var (
	taskNumber   = lazy.Regexp(`^[\s*_]*(?:(?:sub)?task\s*#?(\d+(?:\.\d+)*)\b|(\d+(?:\.\d+)+)\b|(\d+)[.:)]\s)`)
	criteriaNote = lazy.Regexp(`\(acs?[\s:#\d][^)]*\)`)
)

// A wording is a task's text without what agents drop when they quote it: case,
// markup, punctuation and the note of its acceptance criteria.
type wording struct {
	number string // "2.1" of "Task 2.1: Charge cards"
	words  string
}

func wordingOf(text string) wording {
	var w wording
	text = criteriaNote().ReplaceAllString(strings.ToLower(text), "")
	if m := taskNumber().FindStringSubmatch(text); m != nil {
		w.number, text = m[1]+m[2]+m[3], text[len(m[0]):]
	}
	w.words = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }), " ")
	return w
}

// matches reports whether w, from an artifact, quotes a task's words or gives only its number.
func (w wording) matches(task wording) bool {
	if w.words == "" {
		return w.number != "" && w.number == task.number
	}
	return w.words == task.words && (w.number == "" || task.number == "" || w.number == task.number)
}

// mayMatch is looser than matches. It is for refuted tasks, where a miss would tick a task that an inspector found undone.
func (w wording) mayMatch(task wording) bool {
	if w.number != "" && task.number != "" {
		return w.number == task.number || w.words != "" && w.words == task.words
	}
	a, b := " "+w.words+" ", " "+task.words+" "
	return w.words != "" && task.words != "" && (strings.Contains(a, b) || strings.Contains(b, a))
}
