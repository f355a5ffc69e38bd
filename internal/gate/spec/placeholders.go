package spec

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

const placeholdersID = "no_placeholder_tokens"

var noPlaceholderTokens = Rule{
	Info: rule.Info{
		ID: placeholdersID, Gate: Name, Default: report.Error,
		Summary: "No TBD, XXX, <PLACEHOLDER> or template token remains in the spec's prose.",
		Doc: "It also knows the blanks of common templates, such as `[NEEDS CLARIFICATION]`. Code and formats such as `ORD-XXX` are " +
			"not blanks. In OpenSpec, a comment that stands in place of a name or a step is one. The `TBD` that OpenSpec writes when it " +
			"archives a change never blocks.",
		Why:     "An agent fills a blank with a guess, or builds it literally.",
		Example: example("Carts expire after [NEEDS CLARIFICATION: how long?].", "Carts expire after 30 days."),
	},
	Check: func(s *Spec) ([]report.Finding, error) {
		const message = "the placeholder %s is not filled in"
		var spans, stubs []markdown.Span
		stub, byTool := s.archiveStub()
		for _, span := range s.withoutSlots(s.placeholders()) {
			if span.Start != stub {
				spans = append(spans, span)
			} else if !byTool || !s.isLenient(placeholdersID) {
				stubs = append(stubs, span)
			}
		}
		warnings := s.findingsAt(stubs, message, "say what the capability is for")
		for i := range warnings {
			warnings[i].Severity = report.Warning
		}
		return append(warnings,
			s.findingsAt(spans, message, "replace it with the real content, or put it in backticks if it is meant literally")...), nil
	},
}

// templateTokens are the placeholders of well-known templates. A token without a closing bracket matches as a prefix.
var templateTokens = []string{
	"[NEEDS CLARIFICATION", "[PLACEHOLDER", "[INSERT ", "[Insert ", "[FILL IN", "<PLACEHOLDER", "<INSERT ", "{{PLACEHOLDER}}",
	"[placeholder]", "<placeholder>", "<Placeholder>", "[To be determined", "[To be defined", "[待定]", "[待补充]", "[待确认]", "[要確認]", "[未定]",
	// spec-kit
	"[FEATURE NAME]", "[FEATURE]", "[Feature Name]", "[###-feature-name]", "[DATE]", `"$ARGUMENTS"`, "[Brief Title]",
	"[initial state]", "[expected outcome]", "[specific capability", "[boundary condition]", "[error scenario]",
	"[Describe this user journey", "[Describe the main user journey", "[Describe how this can be tested", "[Explain the value",
	"[key interaction", "[data requirement", "[Entity 1]", "[Entity 2]", "[What it represents", "[Add more user stories",
	"[Measurable metric", "[User satisfaction metric", "[Business metric", "[Assumption about",
	// Kiro
	"{{INTRODUCTION}}", "{{ROLE}}", "{{CAPABILITY}}", "{{BENEFIT}}", "{{PROJECT_DESCRIPTION}}", "{{REQUIREMENT_AREA_",
	"[response/action]", "[Introduction text here]",
	// BMAD
	"{{story_title}}", "{{epic_num}}", "{{story_num}}", "{{role}}", "{{benefit}}", "[Add acceptance criteria",
}

// specKitInstruction is not a placeholder: it is part of spec-kit's instructions, which many specs keep.
const specKitInstruction = "[NEEDS CLARIFICATION: specific question]"

const longestToken = 100

// placeholders returns the spec's placeholders in order, without those nested in another.
func (s *Spec) placeholders() []markdown.Span {
	prose := s.Doc.Prose
	var spans []markdown.Span
	for _, at := range indexes(prose, "<") {
		if length := angleTokenLength(prose[:at], prose[at:]); length > 0 {
			spans = append(spans, markdown.Span{Start: at, End: at + length})
		}
	}
	for _, token := range templateTokens {
		for _, at := range indexes(prose, token) {
			spans = append(spans, markdown.Span{Start: at, End: at + tokenLength(prose[at:], token)})
		}
	}
	spans = slices.DeleteFunc(spans, func(span markdown.Span) bool { return isCited(prose, span) })
	spans = slices.Concat(spans, markers(prose, "TBD"), markers(prose, "XXX"), s.commentBlanks())
	for _, blank := range s.dialect.blanks {
		spans = append(spans, markers(prose, blank)...)
	}
	slices.SortStableFunc(spans, func(a, b markdown.Span) int { return a.Start - b.Start })
	var outer []markdown.Span
	for _, span := range spans {
		if len(outer) == 0 || span.Start >= outer[len(outer)-1].End {
			outer = append(outer, span)
		}
	}
	return outer
}

// isCited reports whether a sentence only discusses a bracketed placeholder. One that holds its own question is never cited.
func isCited(prose string, token markdown.Span) bool {
	text, s := token.In(prose), around(prose, token)
	if strings.Contains(text, ":") {
		return text == specKitInstruction
	}
	return strings.HasPrefix(text, "[NEEDS") && s.follows(clarificationQuantifiers) || s.quoted() || s.precedes(placeholderNouns)
}

var (
	placeholderNouns = setOf("marker markers placeholder placeholders tag tags 标记 占位 マーカー プレースホルダ")
	// notationPrefixes come before a key or a credential: "press <ENTER>".
	notationPrefixes         = setOf("press presses pressing hit hits bearer basic")
	clarificationQuantifiers = setOf("no any all zero without")
)

// tokenLength returns the length of the token at the start of text. A prefix token extends to a nearby closing bracket.
func tokenLength(text, token string) int {
	line, _, _ := strings.Cut(text[:min(len(text), longestToken)], "\n")
	if strings.ContainsAny(token, `]}"`) {
		return len(token)
	}
	if strings.HasPrefix(token, "{{") {
		return max(strings.Index(line, "}}")+len("}}"), len(token))
	}
	return max(strings.IndexAny(line, "]>")+1, len(token))
}

// angleTokenLength returns the length of a placeholder such as <FEATURE NAME> at the start of text, or 0. Type
// arguments, parts of a pattern and the values of options are not placeholders.
func angleTokenLength(before, text string) int {
	const shortest = 3 // <T> and <ID> are notation
	name, rest, closed := strings.Cut(text[1:min(len(text), longestToken)], ">")
	if !closed || len(name) < shortest || name[0] < 'A' || name[0] > 'Z' ||
		strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_- ") != "" {
		return 0
	}
	preceding := strings.ToLower(lastWord(strings.Fields(sentenceBefore(before))))
	if partOfName(before, rest) || strings.HasPrefix(preceding, "--") || notationPrefixes[preceding] {
		return 0
	}
	return len(name) + len("<>")
}
