package publish

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/gatepost-action/gatepost/internal/action/runner"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

const (
	maxAnnotations  = 1000 // our own cap: 20 requests
	maxTitleBytes   = 255
	maxMessageBytes = 4096 // where the runner cuts; the API takes more
)

// Annotations returns the findings that are in a file of the head commit, errors
// first, and how many more the cap left out.
func Annotations(r *report.Report) (shown []runner.Annotation, omitted int) {
	var errs, warnings []runner.Annotation
	for _, result := range r.Results {
		for _, f := range result.Findings {
			if result.Status != report.Failed || !canAnnotate(f) {
				continue
			}
			message := render.Visible(cmp.Or(f.Message, result.Rule))
			if f.Hint != "" {
				message += "\nhint: " + render.Visible(f.Hint)
			}
			a := runner.Annotation{
				Level:   runner.Warning,
				File:    f.Path,
				Line:    max(f.Line, 1),
				Title:   render.Cut(render.Visible(result.Rule), maxTitleBytes),
				Message: render.Cut(message, maxMessageBytes),
			}
			if f.Severity == report.Error {
				a.Level = runner.Error
				errs = append(errs, a)
			} else {
				warnings = append(warnings, a)
			}
		}
	}
	all := slices.Concat(errs, warnings)
	shown = all[:min(len(all), maxAnnotations)]
	return shown, len(all) - len(shown)
}

// canAnnotate is false for deleted files, and for names that GitHub cannot be given: JSON
// would turn one that is not UTF-8 into another file's.
func canAnnotate(f report.Finding) bool {
	return !f.Gone && f.Path != "." && fs.ValidPath(f.Path)
}
