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

// intentOfPlace infers a path's intent from where the spec says that it is. Only an owner's name or a URL proves another
// repository: "the user repository" may be a class, so a path that this repository once held is still stale.
func (s *Spec) intentOfPlace(code markdown.CodeSpan) intent {
	start, end := max(min(code.Block.Start, code.Start), code.Start-maxContext), min(max(code.Block.End, code.End), code.End+maxContext)
	source, rest := s.Doc.Text[start:code.Start], strings.TrimLeft(s.Doc.Text[code.End:end], "`")
	if strings.HasSuffix(source, "[`") && strings.HasPrefix(rest, "](http") {
		return mayExist
	}
	before, after := strings.ToLower(sentenceBefore(s.Doc.Prose[start:code.Start])), strings.ToLower(sentenceAfter(s.Doc.Prose[code.End:end]))
	saysThere := strings.HasPrefix(strings.TrimSpace(after), "there") && firstWord(text.Words(after)) == "there"
	switch {
	case saysThere && strings.Contains(source, "://"):
		return isExample
	case saysThere && setOf("repo repository").hasAny(text.Words(source)):
		return mayExist
	case !strings.Contains(before, " repo") && !strings.Contains(after, " repo"):
		return mustExist
	}
	named, namedBefore := repositoryAfter().FindStringSubmatch(after), repositoryBefore().FindStringSubmatch(before)
	switch {
	case named != nil && strings.Contains(named[1], "/"), namedBefore != nil && strings.Contains(namedBefore[1], "/"):
		return isExample
	case named != nil && !ownRepository[named[1]], namedBefore != nil && strings.ContainsAny(namedBefore[1], "`-"):
		return mayExist
	}
	return mustExist
}
