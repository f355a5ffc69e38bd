package spec

import (
	"path"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/bmad"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/paths"
)

var (
	// noteFolders hold working notes and reference material wherever they are among plain specs.
	noteFolders = setOf("research reference references scratch")
	// featureNotes are notes inside a feature's folder. At the top they may name a part of the product.
	featureNotes = setOf("rough-idea idea-honing brainstorm brainstorming context progress scratchpad prompt review retrospective walkthrough")
)

// isWorkingNote reports whether a file below "specs" is a note kept beside specs. A feature may be named like a folder of
// notes, so the files that take their name from their folder are specs all the same.
func isWorkingNote(name string) bool {
	_, inside, _ := paths.Cut(name, "specs")
	stem := stemOf(name)
	_, inFeature, nested := strings.Cut(inside, "/")
	if stem == "spec" || strings.HasSuffix(stem, ".spec") || !strings.Contains(inFeature, "/") && (namedByFolder[stem] || stem == "design") {
		return false
	}
	first := firstWord(text.Words(stem))
	isTask := path.Base(path.Dir(inside)) == "tasks" && (first == "task" || first != "" && isNumbering(first))
	return isTask || nested && featureNotes[stem] || inAnyFolder(inside, noteFolders) || inAnyFolder(inFeature, setOf("notes")) ||
		strings.Contains("/"+inside, "/_legacy")
}

// isNoteOnAStory reports whether a file that is named after a story's key is not the story, but a review, plan or the like.
func (s *Spec) isNoteOnAStory() bool {
	name := bmad.ReadName(s.Path)
	if !s.dialect.keyed || name.IsSpec || name.Form < bmad.Lettered {
		return false
	}
	file := bmad.ParseStory(s.Doc.Text)
	if file.IsReport() {
		return true
	}
	if name.Form == bmad.Lettered && !strings.HasPrefix(name.Key, "story-") {
		return !file.IsSurelyStory()
	}
	hasParts := file.OpensAsStory() || file.TasksLine > 0 || file.Record.Section >= 0 || s.covers(&acceptance)
	return name.SuggestsNote() && !hasParts
}
