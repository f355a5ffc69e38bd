package integrity

import (
	"path"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// A side is a file at the merge base, or at the head. One that is absent, or is not the project's own, has no path and no text.
type side struct {
	path, text string
	language   *language // nil unless the gate knows it
	// mayHoldTests reports that tests are looked for in a file of this language and path.
	mayHoldTests bool

	lexed      *code.File
	statements memo[[]*code.Statement]
	tests      memo[*test]
	helpers    memo[map[string]bool]
}

func newSide(name string) side {
	if name == "" || !isOwn(name) {
		return side{}
	}
	l := languageOf(name)
	return side{path: name, language: l, mayHoldTests: l != nil && (l.InlineTests || paths.IsTest(name))}
}

// isOwn reports whether, by its path, a file is text that the project's people write.
func isOwn(name string) bool {
	return !paths.IsForeign(path.Dir(name)) && !paths.IsGenerated(name) && !paths.IsBinary(name)
}

// generatedHeader matches the comment with which a tool signs a file.
var generatedHeader = lazy.Regexp(`(?im)^\W*(?:@generated\b|auto-?generated\W*$|` +
	`(?:code |do not edit\W+)?generated (?:by|from|code|file)\b|this (?:file|code) (?:is|was) generated\b|` +
	`(?:(?:this|the) )?(?:(?:file|code) )?(?:is |was |has been )?(?:auto-?|automatically )generated\b)`)

func isGenerated(content string) bool {
	const headerBytes = 1000
	header := content[:min(len(content), headerBytes)]
	return strings.Contains(strings.ToLower(header), "generated") && generatedHeader().MatchString(header)
}

func (s *side) set(content string) {
	if s.path != "" {
		s.text = text.Decode([]byte(content))
	}
}

// code returns a side that is loaded and has a language.
func (s *side) code() *code.File {
	if s.lexed == nil {
		s.lexed = code.Lex(s.language.Language, s.text)
	}
	return s.lexed
}
