package spec

import (
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/markdown"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

var (
	// repositoryAfter matches "in the acme/billing repository" at the start of a text, and repositoryBefore "the
	// acme/billing repository's" at its end. The group is the name.
	repositoryAfter  = lazy.Regexp(`^[\s(,]*(?:in|of|from)\s+(?:the\s+)?(\S+)\s+repo(?:sitory)?\s*(?:$|[,.;:)|]|and |for |at |on )`)
	repositoryBefore = lazy.Regexp(`(\S+)\s+repo(?:sitory)?(?:'s|’s|,|:|\s+at|\s+under|\s+in)?[\s(]*$`)
	// ownRepository are the words by which a spec means the repository that it is in.
	ownRepository = setOf("this the our same current local git main whole entire a each every your its project code source")
)

// isElsewhere reports whether the spec says that a path is in another repository.
func (s *Spec) isElsewhere(code markdown.CodeSpan) bool {
	start, end := max(min(code.Block.Start, code.Start), code.Start-maxContext), min(max(code.Block.End, code.End), code.End+maxContext)
	source, rest := strings.ToLower(s.Doc.Text[start:code.Start]), strings.TrimLeft(s.Doc.Text[code.End:end], "`")
	if strings.HasSuffix(source, "[`") && strings.HasPrefix(rest, "](http") {
		return true // the link says where it is
	}
	before, after := strings.ToLower(sentenceBefore(s.Doc.Prose[start:code.Start])), strings.ToLower(sentenceAfter(s.Doc.Prose[code.End:end]))
	if strings.HasPrefix(strings.TrimSpace(after), "there") && firstWord(text.Words(after)) == "there" {
		return strings.Contains(source, "://") || strings.Contains(source, " repo")
	}
	if !strings.Contains(before, " repo") && !strings.Contains(after, " repo") {
		return false
	}
	if m := repositoryAfter().FindStringSubmatch(after); m != nil && !ownRepository[m[1]] {
		return true
	}
	m := repositoryBefore().FindStringSubmatch(before)
	// Before a path, "the user repository" is as often a class, so the name must be code or have an owner.
	return m != nil && strings.ContainsAny(m[1], "/`-")
}
