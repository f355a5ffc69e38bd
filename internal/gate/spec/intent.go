package spec

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

// An intent is what a spec means by mentioning a path.
type intent int

const (
	mustExist intent = iota // the path exists now
	mayExist                // it may exist now, later, or in a user's project
	isPlanned               // it will be created or deleted
	isExample               // it is made up, or in another repository
)

// intentOf infers a path's intent from the words around it.
func (s *Spec) intentOf(code markdown.CodeSpan) intent {
	prose := s.Doc.Prose
	start, end := min(code.Block.Start, code.Start), max(code.Block.End, code.End)
	before := strings.ToLower(prose[max(start, code.Start-maxContext):code.Start])
	before = sentenceBefore(strings.ReplaceAll(before, "e.g.", "e.g"))
	after := strings.ToLower(sentenceAfter(prose[code.End:end]))
	near := withoutParentheses(before[max(len(before)-maxContext/2, 0):])
	switch {
	case plannedAfter(after), isMoved(code.Text, s.Doc.Text[code.End:min(end, code.End+maxContext)]):
		return isPlanned
	case containsAny(near, examplePhrases) || containsAny(after, absencePhrases) || containsAny(near, pastPhrases) ||
		isScenarioStep(s.Doc.Text[start:end]):
		return isExample
	case isImport(before, code.Text):
		return isExample
	}
	if meaning := s.intentOfPlace(code); meaning != mustExist || citesLine(code.Text) {
		return meaning
	}
	if meaning, found := intentOfVerb(text.Words(before)); found {
		return meaning
	}
	switch {
	case containsAny(before+after, cjkPlanWords):
		return isPlanned
	case runTimeWords.hasAny(lastWords(text.Words(before), 3)), containsAny(near, otherProjectPhrases),
		containsAny(before, deliverablePhrases), hasAnyPrefix(strings.TrimLeft(after, "` "), arrows),
		isPossessed(before), isSampleRow(s.Doc.Text[max(start, code.Start-maxContext):code.Start]):
		return mayExist
	}
	preceding := sentenceBefore(strings.TrimRight(code.Intro.In(prose), " \n"))
	switch {
	case announcesPlans(preceding):
		return isPlanned
	case isSampleTitle(preceding):
		return isExample
	}
	if code.Section >= 0 && s.Doc.Sections[code.Section].Line == code.Line && !s.Doc.Sections[code.Section].IsLabel() {
		return max(mayExist, s.intentOfSection(code.Section, false)) // a heading names what its section designs
	}
	listed := !strings.ContainsFunc(before, unicode.IsLetter) && !isWordByte(byteAt(strings.TrimLeft(after, "` "), 0))
	return s.intentOfSection(code.Section, listed)
}

// isMoved recognises "`a/x.go` → `b/x.go`". With another file name, the arrow may be a call.
func isMoved(name, after string) bool {
	sign, rest, _ := strings.Cut(strings.TrimPrefix(after, "`"), "`")
	target, _, _ := strings.Cut(rest, "`")
	return slices.Contains(arrows, strings.TrimSpace(sign)) && path.Base(target) == path.Base(name)
}

// isPossessed recognises "Vite's `a/b.js`", which is mostly another project's file.
func isPossessed(before string) bool {
	before = strings.TrimRight(before, " ")
	return strings.HasSuffix(before, "'s") || strings.HasSuffix(before, "’s")
}

// isImport recognises a module's specifier, which is relative to the importing file and may have another extension.
func isImport(before, name string) bool {
	return hasAnyPrefix(name, []string{"./", "../"}) && strings.Contains(before, "import") && lastWord(text.Words(before)) == "from"
}

// isSampleRow recognises a table row of test data by a quoted literal in an earlier cell.
func isSampleRow(before string) bool {
	return strings.Contains(before, "\"` |")
}

// withoutParentheses drops the last closed parenthesis, whose words are not about the path after it.
func withoutParentheses(content string) string {
	opening, closing := strings.LastIndexByte(content, '('), strings.LastIndexByte(content, ')')
	if opening < closing {
		return content[:max(opening, 0)] + content[closing+1:]
	}
	return content
}

// citesLine recognises a line number, which only a file that exists can have.
func citesLine(code string) bool {
	_, line, _ := strings.Cut(strings.Replace(code, "#L", ":", 1), ":")
	return '1' <= byteAt(line, 0) && byteAt(line, 0) <= '9'
}

func isSampleTitle(content string) bool {
	words := text.Words(content)
	return len(words) <= 3 && sampleTitles[firstWord(words)]
}

// isScenarioStep recognises a Given, When or Then step, whose files are hypothetical.
func isScenarioStep(block string) bool {
	opening := strings.ToLower(block[:min(len(block), 2*maxContext)])
	keyword, bold := strings.CutPrefix(opening, "**")
	return bold && hasAnyPrefix(keyword, scenarioKeywords) || strings.HasPrefix(opening, "given ") && strings.Contains(opening, " then ")
}

// intentOfVerb infers a path's intent from the nearest verb before it, and reports whether there is one.
func intentOfVerb(before []string) (meaning intent, found bool) {
	last := lastWord(before)
	const maxStateDistance = 4 // in words; a more distant "added" describes something else
	for i, word := range slices.Backward(before) {
		switch {
		case editVerbs[word]:
			return mustExist, true
		case (planVerbs[word] || planStates[word]) && negations.hasAny(lastWords(before[:i], 1)):
			if hasAnyPrefix(word, removalStems) {
				return mustExist, true // "do not delete"
			}
			return mayExist, true // "never create"
		case word == "new" && len(before)-i > 2 && !toPrepositions[last] && !fileNouns[last] && !fillers[last] && !inPrepositions[last]:
			return mustExist, true // in "the new handler calls", the handler is what is new
		case planVerbs[word] || planStates[word] && len(before)-i <= maxStateDistance:
			return intentOfObject(word, before[i+1:]), true
		}
	}
	return mustExist, false
}

// intentOfObject decides from the words between a planning verb and a path whether the path itself is planned. A file
// that is added to, or removed from, must already exist.
func intentOfObject(verb string, between []string) intent {
	last := lastWord(between)
	if last == "the" || last == "file" {
		last = lastWord(between[:len(between)-1])
	}
	inPlace := inPlaceVerbs[verb] && !fileNouns.hasAny(between)
	switch {
	case connectives[last], inPlace && (inPrepositions[last] || last == "to"):
		return mustExist
	case last == "to" && inPlaceVerbs[verb], inPrepositions[last], connectives.hasAny(between) && !toPrepositions[last]:
		return mayExist
	}
	return isPlanned
}

// plannedAfter recognises "(new)", "— delete" and "will be created".
func plannedAfter(after string) bool {
	rest := fillers.skip(text.Words(after))
	word := firstWord(rest)
	if planStates[word] && !takesObject(after, word) || planVerbs[word] && len(fillers.skip(rest[1:])) == 0 {
		return true
	}
	// "New" or a verb may begin a description of the file, in the next table cell or in parentheses.
	trimmed := strings.TrimLeft(after, "` ")
	return word == "new" && (strings.HasPrefix(after, "   ") || !isWordByte(byteAt(trimmed, 0)) && byteAt(trimmed, 0) != ',') ||
		strings.HasPrefix(trimmed, "(") && planVerbs[word] && word != "add"
}

// takesObject recognises a verb whose object is a part of the file: "`a/b.go`: added a flag".
func takesObject(after, state string) bool {
	object, active := strings.CutPrefix(strings.TrimLeft(after, "`:|-–— "), state+" ")
	next := firstWord(text.Words(object))
	return active && inPlaceVerbs[state] && isWordByte(byteAt(strings.TrimLeft(object, "`, "), 0)) &&
		!connectives[next] && !inPrepositions[next] && !toPrepositions[next] && !strings.HasPrefix(after, "   ")
}

// announcesPlans recognises a title or lead-in such as "Files to create".
func announcesPlans(content string) bool {
	words := text.Words(content)
	if (planVerbs.hasAny(words) || planStates.hasAny(words)) && !editVerbs.hasAny(words) {
		// In "Remove the flag from these files", the files stay.
		object := words
		if i := slices.IndexFunc(words, func(word string) bool { return connectives[word] || inPrepositions[word] || word == "to" }); i > 0 {
			object = words[:i]
		}
		return len(words) == 1 || fileNouns.hasAny(object) || planVerbs[lastWord(words)] || planStates[lastWord(words)]
	}
	return containsAny(content, cjkPlanWords) && containsAny(content, cjkFileNouns) || slices.Contains(cjkPlanWords, strings.Join(words, ""))
}

// intentOfSection infers a path's intent from the titles of section i and its parents, except the spec's own title. A
// path that is only listed under a heading about tests may be a test that is not written yet.
func (s *Spec) intentOfSection(i int, listed bool) intent {
	for ; i >= 0 && !s.titles[i].isSpecTitle; i = s.Doc.Sections[i].Parent {
		name := s.Doc.Sections[i].Title
		name = name[:min(len(name), maxContext)]
		switch first := firstWord(text.Words(name)); {
		case announcesPlans(name):
			return isPlanned
		case first == "example" || first == "examples" || first == "future":
			return isExample
		case containsAny(strings.ToLower(name), otherProjectPhrases), listed && containsAny(strings.ToLower(name), testListTitles):
			return mayExist
		}
	}
	return mustExist
}

// These words tell what a spec means by a path.
var (
	// planVerbs come before the path: "create `a/b.go`".
	planVerbs = setOf(`create creates creating add adds adding new generate generates generating write writes writing introduce introduces
		scaffold scaffolds emit emits produce produces output outputs extract split save saves
		delete deletes deleting remove removes removing drop drops retire retires rename renames renaming move moves moving`)
	// planStates come on either side: "`a/b.go` is deleted", "generated in `a/b.go`".
	planStates = setOf(`created added generated written introduced emitted produced saved deleted removed dropped renamed moved
		planned proposed retired copied placed`)
	// editVerbs imply that the file exists, and override any earlier verb.
	editVerbs = setOf("modify modifies modified edit edits update updates updated extend extends see existing like mirroring")
	// fillers may come between a path and its state.
	fillers = setOf(`is are was were will must shall should can to be gets get has have been then also now
		file files folder directory and or a the`)
	// fileNouns show that a heading introduces files: "New files".
	fileNouns = setOf(`file files folder folders directory directories module modules package packages paths test tests script
		page doc guide component`)
	// connectives show that the path is not the verb's object: "write tests for `a/b.go`".
	connectives = setOf("for from of with by on using against that which when if because so where while after before than but")
	// inPrepositions say that something goes inside the path, and toPrepositions that the path is the result.
	inPrepositions = setOf("in inside within under")
	toPrepositions = setOf("at as to into named called")
	// inPlaceVerbs work on a part of a file as often as on a whole one.
	inPlaceVerbs = setOf("add adds adding added new remove removes removing removed delete deletes deleting deleted drop drops dropped")
	// runTimeWords show that a path may exist only when the program runs.
	runTimeWords = setOf(`default defaults defaulting expected runtime artifact artifacts optional optionally import imports
		serve serves route endpoint`)
	// sampleTitles head a section or a column of made-up paths.
	sampleTitles = setOf("example examples sample input output pattern future")

	cjkPlanWords     = list("新增, 新建, 创建, 生成, 删除, 移除, 重命名, 刪除, 建立, 新規, 作成, 削除")
	cjkFileNouns     = list("文件, 目录, 模块, 檔案, ファイル, ディレクトリ")
	removalStems     = list("delet, remov, drop, renam, mov")
	examplePhrases   = list("e.g, for example, for instance, such as, example:, 例如, 例えば")
	scenarioKeywords = list("given**, when**, then**, and**")
	absencePhrases   = list("not exist, n't exist, no longer, if present, if it exists, not yet, is superseded, is obsolete, " +
		"(replaced by, is replaced by, or equivalent, or similar")
	deliverablePhrases  = list("shall include, shall contain, must include, must contain, will include, will contain")
	pastPhrases         = list("formerly, previously, used to , instead of")
	otherProjectPhrases = list("user project, user's, users', their , target project, " +
		"another repo, other repo, separate repo, upstream repo, cross-repo")
	testListTitles = list("test plan, unit tests, integration tests, end-to-end tests, e2e tests")
	arrows         = list("→, ->, =>")
)
