package spec

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/markdown"
)

// An intent is what a spec means by mentioning a path.
type intent int

const (
	asserts     intent = iota // it is there
	plans                     // it will be, or will cease to be
	illustrates               // it is an example
)

var (
	// planVerbs come before the path: "create `a/b.go`".
	planVerbs = setOf(`create creates creating add adds adding new generate generates generating write writes writing introduce introduces
		scaffold scaffolds emit emits produce produces output outputs extract split save saves
		delete deletes deleting remove removes removing drop drops rename renames renaming move moves moving`)
	// planStates come on either side: "`a/b.go` is deleted", "generated in `a/b.go`".
	planStates = setOf("created added generated written introduced emitted produced saved deleted removed dropped renamed moved planned proposed")
	// editVerbs take a file that exists, whatever an earlier verb said.
	editVerbs = setOf("modify modifies modified edit edits update updates updated extend extends see existing like mirroring")
	// fillers may come between a path and its state.
	fillers = setOf("is are was were will must shall should can to be gets get has have been then also now file files folder directory and or a the")
	// fileNouns make a title a heading over files: "New files".
	fileNouns = setOf("file files folders directories modules packages paths tests")

	planUnspaced = list("新增, 新建, 创建, 生成, 删除, 移除, 重命名, 刪除, 建立, 新規, 作成, 削除")
	examples     = list("e.g, for example, for instance, such as, example:, 例如, 例えば")
	steps        = list("given**, when**, then**, and**")
	absences     = list("not exist, n't exist, no longer, if present, if it exists, not yet")
)

// intentOf reads the words around a path.
func (s *Spec) intentOf(code markdown.CodeSpan) intent {
	prose := s.Doc.Prose
	start, end := min(code.Block.Start, code.Start), max(code.Block.End, code.End)
	before, after := strings.ToLower(sentenceBefore(prose[start:code.Start])), strings.ToLower(sentenceAfter(prose[code.End:end]))
	near := strings.ToLower(prose[max(start, code.Start-reach/2):code.Start])
	switch {
	case plannedAfter(after) || plannedBefore(words(before)) || containsAny(before+after, planUnspaced):
		return plans
	case containsAny(near, examples) || containsAny(after, absences) || isStep(s.Doc.Text[start:end]):
		return illustrates
	case editVerbs.hasAny(words(before)):
		return asserts
	case announcesPlans(sentenceBefore(strings.TrimRight(code.Lead.In(prose), " \n"))):
		return plans
	default:
		return s.intentOfSection(code.Section)
	}
}

// isStep recognises a step of a scenario, whose files are those of a supposed run.
func isStep(block string) bool {
	keyword, bold := strings.CutPrefix(strings.ToLower(block[:min(len(block), len("**given**"))]), "**")
	return bold && hasAnyPrefix(keyword, steps)
}

// plannedBefore reads the words that lead up to a path. Adding to a file and
// removing from one both need it to be there.
func plannedBefore(before []string) bool {
	const stateReach = 4 // farther off, "the added flag" is about something else
	for i, word := range slices.Backward(before) {
		switch {
		case editVerbs[word]:
			return false
		case planVerbs[word] || planStates[word] && len(before)-i <= stateReach:
			last := lastWord(before[i:])
			return last != "from" && (last != "to" || !strings.HasPrefix(word, "add"))
		}
	}
	return false
}

// plannedAfter recognises "(new)", "— delete" and "will be created".
func plannedAfter(after string) bool {
	rest := words(after)
	for len(rest) > 0 && fillers[rest[0]] {
		rest = rest[1:]
	}
	word := firstWord(rest)
	if planStates[word] || planVerbs[word] && !slices.ContainsFunc(rest[1:], func(w string) bool { return !fillers[w] }) {
		return true
	}
	// Another cell, or an aside, may go on to describe the file.
	setOff := strings.TrimLeft(after, "` ")
	return word == "new" && (strings.HasPrefix(after, "   ") || !isWordByte(byteAt(setOff, 0))) ||
		strings.HasPrefix(setOff, "(") && planVerbs[word] && word != "add"
}

// announcesPlans recognises a title or lead-in such as "Files to create".
func announcesPlans(text string) bool {
	said := words(text)
	if (planVerbs.hasAny(said) || planStates.hasAny(said)) && !editVerbs.hasAny(said) {
		return len(said) == 1 || fileNouns.hasAny(said) || planVerbs[lastWord(said)] || planStates[lastWord(said)]
	}
	return containsAny(text, planUnspaced)
}

// intentOfSection reads the titles over a path, short of the spec's own.
func (s *Spec) intentOfSection(i int) intent {
	for ; i >= 0 && !s.titles[i].ofSpec; i = s.Doc.Sections[i].Parent {
		name := s.Doc.Sections[i].Title
		name = name[:min(len(name), reach)]
		switch first := firstWord(words(name)); {
		case announcesPlans(name):
			return plans
		case first == "example" || first == "examples" || first == "future":
			return illustrates
		}
	}
	return asserts
}
