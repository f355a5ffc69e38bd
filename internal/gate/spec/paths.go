package spec

import (
	"fmt"
	"path"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

var refPathsExist = Rule{
	Info: rule.Info{
		ID: "ref_paths_exist", Gate: Name, Default: report.Error,
		Summary: "Every repository path in backticks exists.",
		Doc: "Routes, URLs, globs, ignored files and paths marked `(new)` are set aside. A path that history shows was removed is an " +
			"error. One that never existed is an error in a plain spec, and at most a warning in other dialects.",
		Why:     "An agent sent to a file that has moved creates it again, or edits the wrong one.",
		Example: example("Totals are computed in `src/cart/total.go`.", "Totals are computed in `src/cart/total.go` (new)."),
	},
	Check: func(s *Spec) ([]report.Finding, error) {
		var findings []report.Finding
		verdicts := map[string]verdict{}
		for _, c := range s.claims() {
			v, known := verdicts[c.path]
			if !known {
				var err error
				if v, err = s.judgeClaim(c); err != nil {
					return findings, fmt.Errorf("cannot tell whether %s exists: %w", c.path, err)
				}
				verdicts[c.path] = v
			}
			if v.hint != "" {
				f := s.finding(c.line, report.Code(c.path)+" does not exist", v.hint)
				f.Severity = v.severity
				findings = append(findings, f)
			}
		}
		return findings, nil
	},
}

// A verdict is what is wrong with a claim. The zero verdict finds nothing wrong.
type verdict struct {
	hint     string
	severity report.Severity // the rule's own, unless set
}

// outputRoots are where programs write. One that the repository lacks is made at run time.
var outputRoots = setOf("build dist out output outputs target bin obj tmp temp log logs cache coverage data artifacts reports var vendor venv")

// judgeClaim gathers evidence from the cheapest to the dearest, so that history
// is asked only about paths that are still in doubt.
func (s *Spec) judgeClaim(c claim) (verdict, error) {
	folder, tail := path.Dir(s.Path), tailOf(c.path)
	if s.isExternal(c.path) {
		return verdict{}, nil
	}
	if found, err := s.repo.has(c.path, folder); found || err != nil {
		return verdict{}, err
	}
	root, _, _ := strings.Cut(tail, "/")
	rooted, err := s.repo.head.holds(root)
	if err != nil || c.shape == nameLike && !rooted {
		return verdict{}, err
	}
	places := []string{tail}
	if beside := path.Join(folder, c.path); strings.HasPrefix(c.path, "../") {
		places = []string{beside}
	} else if !rooted && beside != tail {
		places = append(places, beside)
	}
	if ignored, err := s.repo.ignores.Ignores(places[0], !isFileName(path.Base(tail))); ignored || err != nil {
		return verdict{}, err
	}
	switch was, err := s.repo.fateOf(places...); {
	case err != nil:
		return verdict{}, err
	case was.path != "":
		return verdict{hint: was.hint("it")}, nil
	case c.shape != pathLike || c.tentative || !rooted && (outputRoots[root] || isToolFolder(root)):
		return verdict{}, nil
	}
	return s.judgeUnknown(tail, places)
}

// isExternal also tries the path as a folder, which a pattern knows by what lies in it.
func (s *Spec) isExternal(name string) bool {
	tail := tailOf(name)
	return s.external.Match(name) || s.external.Match(strings.TrimSuffix(name, "/")+"/.") ||
		s.external.Match(tail) || !isFileName(path.Base(tail)) && s.external.Match(tail+"/file")
}

// isToolFolder recognises the settings of a tool, which lie in a user's home or
// project unless this repository has them.
func isToolFolder(root string) bool { return root[0] == '.' && root != ".github" }

// judgeUnknown judges a path that the repository is not known to have held.
func (s *Spec) judgeUnknown(tail string, places []string) (verdict, error) {
	var v verdict
	if !s.dialect.strictPaths {
		v.severity = report.Warning
	}
	was, err := s.repo.fateOfTail(tail)
	if err != nil {
		return verdict{}, err
	}
	if was.path != "" {
		v.hint = was.hint(report.Code(was.path))
		return v, nil
	}
	if !s.dialect.strictPaths {
		if suspect, err := s.repo.head.hasPeers(places); !suspect {
			return verdict{}, err
		}
	}
	near, err := s.repo.head.nearest(tail)
	ifNew := "write " + report.Code("(new)") + " after it if this work creates it"
	if v.hint = "correct the path, or " + ifNew; near != "" {
		v.hint = "did you mean " + report.Code(near) + "? Otherwise " + ifNew
	}
	return v, err
}

func (f removedPath) hint(subject string) string {
	if f.successor != "" {
		return subject + " was renamed to " + report.Code(f.successor)
	}
	return subject + " was deleted; name what replaced it, or write " + report.Code("(new)") + " after it if this work brings it back"
}
