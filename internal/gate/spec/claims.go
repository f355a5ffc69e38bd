package spec

import (
	"slices"
	"strings"
)

// A claim is a spec's word that a path exists in this repository.
type claim struct {
	path  string // without a line number or anchor; a folder keeps its slash
	line  int
	shape shape
	// tentative reports that some mention leaves open whether the path is there
	// yet, so that only history can prove the claim wrong.
	tentative bool
}

// claims returns the spec's claims, one for each path and line. A path that any
// mention says will be created or deleted is no claim anywhere.
func (s *Spec) claims() []claim {
	var claims []claim
	seen, planned, open := map[claim]bool{}, plan{}, set{}
	for _, code := range s.Doc.Code {
		name, shape := repositoryPath(code.Text)
		if shape == noPath {
			continue
		}
		said := s.intentOf(code)
		open[name] = open[name] || said != asserts
		switch c := (claim{path: name, line: code.Line, shape: shape}); {
		case said == plans:
			planned.add(name)
		case said != illustrates && !seen[c]:
			seen[c] = true
			claims = append(claims, c)
		}
	}
	for i, c := range claims {
		claims[i].tentative = open[c.path] || planned.touches(c.path)
	}
	return slices.DeleteFunc(claims, func(c claim) bool { return planned.covers(c.path) })
}

// A plan holds the paths that a spec will create or delete, as true, and their
// folders and tails, as false. Folders have no final slash.
type plan map[string]bool

func (p plan) add(name string) {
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
func (p plan) covers(name string) bool {
	return p[name] || slices.ContainsFunc(indexes(name, "/"), func(at int) bool { return p[name[:at]] })
}

// touches reports whether a path is a planned one's folder, or its longer or shorter name.
func (p plan) touches(name string) bool {
	name = strings.TrimSuffix(name, "/")
	_, part := p[name]
	return part || slices.ContainsFunc(indexes(name, "/"), func(at int) bool { return p[name[at+1:]] })
}
