package spec

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
)

// A title is a heading or label, split into parts that may each name a topic: "2. Goals & Non-Goals (v1)" has the parts
// "goals" and "non goals".
type title struct {
	parts      []string
	translated []translation // one for each part
	label      bool
	// isSpecTitle marks the title of the whole spec, which may mention anything.
	isSpecTitle bool
	body        string
}

func readTitles(doc *markdown.Document) []title {
	titles := make([]title, len(doc.Sections))
	for i, s := range doc.Sections {
		titles[i] = newTitle(s.Title, s.IsLabel())
		titles[i].isSpecTitle, titles[i].body = i == 0 && s.Level == 1, s.Body.In(doc.Text)
	}
	return titles
}

func newTitle(content string, label bool) title {
	const longestLabel = 12 // words; any more are a sentence in bold
	if label && strings.Count(content, " ") >= longestLabel {
		return title{label: true}
	}
	t := title{parts: readTitle(content), label: label}
	for _, part := range t.parts {
		t.translated = append(t.translated, translate(part))
	}
	return t
}

// readTitle returns a title's parts in lower case, without punctuation, emoji, numbering or qualifiers.
func readTitle(content string) []string {
	content = conjunctions.Replace(withoutAccents(strings.ToLower(content)))
	var parts []string
	for part := range strings.FieldsFuncSeq(content, separatesParts) {
		words := text.Words(part)
		for len(words) > 0 && (isNumbering(words[0]) || qualifiers[words[0]]) {
			words = words[1:]
		}
		if len(words) > 0 {
			parts = append(parts, strings.TrimLeftFunc(strings.Join(words, " "), unicode.IsDigit))
		}
	}
	return parts
}

var conjunctions = strings.NewReplacer(" - ", "&", " and ", "&", " y ", "&", " e ", "&", " et ", "&", " und ", "&", " и ", "&", " va ", "&")

func separatesParts(r rune) bool {
	return strings.ContainsRune("()[]:/&+,|—–（）【】：／・、，与", r)
}

// isNumbering recognises "2", "b", "iv", "v2" and "三".
func isNumbering(word string) bool {
	return len(word) == 1 || strings.Trim(word[1:], "0123456789") == "" ||
		strings.Trim(word, "ivx") == "" || strings.Trim(word, "第一二三四五六七八九十章节節") == ""
}

// isAbout reports whether the title names a topic.
func (t title) isAbout(tp *topic) bool {
	if len(t.parts) == 0 {
		return false
	}
	first := t.parts[0]
	if t.isSpecTitle {
		return len(t.parts) == 1 && tp.hasPhrase(first)
	}
	if t.translated[0].isScenario { // its other parts describe the product, as do a user story's: "Scenario: out of scope file"
		return tp == &acceptance
	}
	if slices.Contains(tp.firstTerms, first) || !t.label && slices.Contains(tp.headingTerms, first) && t.bodyIsAbout(tp) {
		return true
	}
	if strings.TrimRight(first, " 0123456789") == "user story" {
		return false
	}
	if slices.ContainsFunc(t.translated, func(part translation) bool { return part.topic == tp && !part.isScenario }) {
		return true
	}
	return slices.ContainsFunc(t.parts, func(part string) bool {
		return slices.Contains(tp.terms, part) ||
			slices.ContainsFunc(tp.phrases, func(phrase string) bool { return startsOrEndsWith(part, phrase) }) ||
			!isASCII(part) && containsAny(part, tp.cjkPhrases)
	})
}

// hasPhrase reports whether a title's part is exactly one of the topic's phrases, in any language.
func (tp *topic) hasPhrase(part string) bool {
	t := translations()[part]
	return slices.Contains(tp.phrases, part) || slices.Contains(tp.cjkPhrases, part) || t.topic == tp && t.isPhrase
}

// bodyIsAbout reports whether the text under an ambiguous title is on the topic.
func (t title) bodyIsAbout(tp *topic) bool {
	return tp.bodyWords == nil || containsAny(strings.ToLower(t.body), tp.bodyWords)
}

// phraseTrailers may follow a phrase at the end of a title: "Items out of scope for now".
var phraseTrailers = []string{" for ", " in ", " of ", " here"}

// startsOrEndsWith reports whether part starts with phrase, or ends with it and an optional trailer. A phrase at the end
// must not be negated.
func startsOrEndsWith(part, phrase string) bool {
	if len(phrase) > len(part) {
		return false
	}
	if rest, ok := strings.CutPrefix(part, phrase); ok {
		return !isWordByte(byteAt(rest, 0))
	}
	rest, tail, ok := strings.Cut(part, phrase)
	if !ok || tail != "" && !hasAnyPrefix(tail, phraseTrailers) || isWordByte(byteAt(rest, len(rest)-1)) {
		return false
	}
	return !negations.hasAny(strings.Fields(rest))
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII })
}
