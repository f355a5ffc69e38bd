package spec

import (
	"fmt"
	"path"

	"github.com/gatepost-action/gatepost/internal/report"
)

var refPathsExist = Rule{
	ID:       "ref_paths_exist",
	Doc:      "Every repository path in backticks exists.",
	Severity: report.Error,
	Check: func(s *Spec) ([]report.Finding, error) {
		var findings []report.Finding
		for _, c := range s.claims() {
			found, err := s.repo.has(c.path, path.Dir(s.Path))
			if err != nil {
				return findings, fmt.Errorf("cannot tell whether %s exists: %w", c.path, err)
			}
			if !found {
				findings = append(findings, s.finding(c.line, report.Code(c.path)+" does not exist",
					"correct the path, or write "+report.Code("(new)")+" after it if this work creates it"))
			}
		}
		return findings, nil
	},
}
