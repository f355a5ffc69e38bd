package spec

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/rule"
)

const pathsID = "ref_paths_exist"

var refPathsExist = Rule{
	Info: rule.Info{
		ID: pathsID, Gate: Name, Default: report.Error, FollowsHouse: true,
		Summary: "Every repository path in backticks exists.",
		Doc: "Routes, URLs, globs, ignored files, paths in another repository and paths marked `(new)` are set aside. " +
			"A path that history shows was removed is an error." +
			" One that never existed is an error in a plain spec, and at most a warning in other dialects.",
		Why:     "An agent sent to a file that has moved creates it again, or edits the wrong one.",
		Example: example("Totals are computed in `src/cart/total.go`.", "Totals are computed in `src/cart/total.go` (new)."),
	},
	Check: func(s *Spec) ([]report.Finding, error) {
		var findings []report.Finding
		problems := map[string]pathProblem{}
		for _, c := range s.claims() {
			problem, known := problems[c.path]
			if !known {
				var err error
				if problem, err = s.checkClaim(c); err != nil {
					return findings, fmt.Errorf("cannot tell whether %s exists: %w", c.path, err)
				}
				problems[c.path] = problem
			}
			if problem.hint != "" {
				finding := s.finding(c.line, report.Code(c.path)+" does not exist", problem.hint)
				finding.Severity = problem.severity
				findings = append(findings, finding)
			}
		}
		return findings, nil
	},
}

// A pathProblem is what is wrong with a claim. The zero value means that nothing is.
type pathProblem struct {
	hint     string
	severity report.Severity // the rule's own, unless set
}

// outputRoots are folders that programs write to. If the repository lacks one, it is assumed to be created at run time.
var outputRoots = setOf(`build dist out output outputs target bin obj tmp temp log logs cache coverage data artifacts reports var
	vendor venv`)

// checkClaim runs the cheapest checks first, so that history is searched only for paths that nothing else explains.
func (s *Spec) checkClaim(c claim) (pathProblem, error) {
	folder, suffix := path.Dir(s.Path), trimParents(c.path)
	if s.isExternal(c.path) {
		return pathProblem{}, nil
	}
	if found, err := s.repo.has(c.path, folder); found || err != nil {
		return pathProblem{}, err
	}
	if module, ok := strings.CutSuffix(suffix, ".js"); ok && suffix != c.path && len(s.repo.head.endingIn(module+".ts")) > 0 {
		return pathProblem{}, nil // TypeScript imports "../a.ts" as "../a.js"
	}
	root, _, _ := strings.Cut(suffix, "/")
	hasRoot := s.repo.head.has(root)
	if c.shape == maybePath && !hasRoot {
		return pathProblem{}, nil
	}
	candidates := []string{suffix}
	if beside := path.Join(folder, c.path); strings.HasPrefix(c.path, "../") {
		candidates = []string{beside}
	} else if !hasRoot && beside != suffix {
		candidates = append(candidates, beside)
	}
	if ignored, err := s.repo.ignores.Ignores(candidates[0], !isFileName(path.Base(suffix))); ignored || err != nil {
		return pathProblem{}, err
	}
	switch removed, err := s.repo.findRemoved(candidates...); {
	case err != nil:
		return pathProblem{}, err
	case removed.path != "":
		return pathProblem{hint: removed.hint("it")}, nil
	case c.shape != definitePath || c.tentative || !hasRoot && (outputRoots[root] || isToolFolder(root)):
		return pathProblem{}, nil
	}
	return s.checkUnknownPath(suffix, candidates)
}

// isExternal reports whether spec.external_paths covers a path. A folder pattern matches only what is inside the folder,
// so it also tries a path below name.
func (s *Spec) isExternal(name string) bool {
	suffix, external := trimParents(name), s.settings.ExternalPaths
	return external.Match(name) || external.Match(strings.TrimSuffix(name, "/")+"/.") ||
		external.Match(suffix) || !isFileName(path.Base(suffix)) && external.Match(suffix+"/file")
}

// isToolFolder recognises a tool's dot folder. If this repository lacks it, it belongs to a user's home or project.
func isToolFolder(root string) bool { return root[0] == '.' && root != ".github" }

// checkUnknownPath checks a path that was not found in the head or in history.
func (s *Spec) checkUnknownPath(suffix string, candidates []string) (pathProblem, error) {
	var problem pathProblem
	if !s.dialect.strictPaths {
		problem.severity = report.Warning
	}
	removed, err := s.repo.findRemovedBySuffix(suffix)
	if err != nil {
		return pathProblem{}, err
	}
	if removed.path != "" {
		problem.hint = removed.hint(report.Code(removed.path))
		return problem, nil
	}
	if !s.dialect.strictPaths && !slices.ContainsFunc(candidates, s.repo.head.hasSimilarFiles) {
		return pathProblem{}, nil
	}
	if root, _, _ := strings.Cut(suffix, "/"); !s.repo.head.has(root) && s.isLenient(pathsID) {
		// Pages that need no section are reference material, which mostly describes other code.
		if demanded, err := s.houses.demandedOf(s); len(demanded) == 0 {
			return pathProblem{}, err
		}
	}
	near := s.repo.head.nearest(suffix)
	ifNew := "write " + report.Code("(new)") + " after it if this work creates it"
	if problem.hint = "correct the path, or " + ifNew; near != "" {
		problem.hint = "did you mean " + report.Code(near) + "? Otherwise " + ifNew
	}
	return problem, nil
}

func (p removedPath) hint(subject string) string {
	if p.renamedTo != "" {
		return subject + " was renamed to " + report.Code(p.renamedTo)
	}
	return subject + " was deleted; name what replaced it, or write " + report.Code("(new)") + " after it if this work brings it back"
}
