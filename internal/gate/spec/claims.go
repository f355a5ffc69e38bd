package spec

import (
	"slices"
	"strings"
)

// A claim is a mention of a path that the spec expects to exist in this repository.
type claim struct {
	path  string // without a line number or anchor; a folder keeps its slash
	line  int
	shape shape
	// tentative is set if the spec allows that the path may not exist yet. It is then reported only if it was removed.
	tentative bool
}

// claims returns one claim for each path and line. It omits paths that the spec says, anywhere, will be created or deleted.
func (s *Spec) claims() []claim {
	var claims []claim
	seen, planned, tentative := map[claim]bool{}, plannedPaths{}, set{}
	for _, code := range s.Doc.Code {
		name, shape := repositoryPath(code.Text)
		if shape == notPath {
			continue
		}
		meaning := s.intentOf(code)
		tentative[name] = tentative[name] || meaning != mustExist
		switch c := (claim{path: name, line: code.Line, shape: shape}); {
		case meaning == isPlanned:
			planned.add(name)
		case meaning != isExample && !seen[c]:
			seen[c] = true
			claims = append(claims, c)
		}
	}
	for i, c := range claims {
		claims[i].tentative = tentative[c.path] || planned.overlaps(c.path)
	}
	return slices.DeleteFunc(claims, func(c claim) bool { return planned.covers(c.path) })
}

// plannedPaths maps the paths that a spec will create or delete to true, and their parent folders and suffixes to false.
// Folders have no final slash.
type plannedPaths map[string]bool

func (p plannedPaths) add(name string) {
	name = strings.TrimSuffix(name, "/")
	p[name] = true
	for _, at := range indexes(name, "/") {
		for _, part := range []string{name[:at], name[at+1:]} {
			if !p[part] {
				p[part] = false
			}
		}
	}
}

// covers reports whether a path is planned, or lies in a planned folder.
func (p plannedPaths) covers(name string) bool {
	return p[name] || slices.ContainsFunc(indexes(name, "/"), func(at int) bool { return p[name[:at]] })
}

// overlaps reports whether name is a parent folder of a planned path, or one of the two is a suffix of the other.
func (p plannedPaths) overlaps(name string) bool {
	name = strings.TrimSuffix(name, "/")
	_, part := p[name]
	return part || slices.ContainsFunc(indexes(name, "/"), func(at int) bool { return p[name[at+1:]] })
}
