package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

// fixerGrace is how long the children of an ended fixer may hold its output open.
const fixerGrace = 5 * time.Second

// commandFixer runs the user's shell command in the current folder.
func commandFixer(ctx context.Context, command string, stderr io.Writer) spec.Fixer {
	return spec.TextFixer(func(text string, r *report.Report) (string, error) {
		file, err := os.CreateTemp("", "gatepost-report-*.json")
		if err != nil {
			return "", err
		}
		defer os.Remove(file.Name())
		if err := cmp.Or(render.JSON(file, r), file.Close()); err != nil {
			return "", err
		}
		cmd := exec.CommandContext(ctx, "sh", "-c", command)
		cmd.Env = append(os.Environ(), "GATEPOST_REPORT="+file.Name())
		var out fixerOutput
		cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(text), &out, stderr
		cmd.WaitDelay = fixerGrace
		if err := cmd.Run(); err != nil {
			return "", cmp.Or(out.err, fmt.Errorf("the fixer %q failed (%w); no file was changed", command, err))
		}
		return out.text.String(), nil
	})
}

// fixerOutput stops a fixer that never stops printing.
type fixerOutput struct {
	text strings.Builder
	err  error
}

func (o *fixerOutput) Write(p []byte) (int, error) {
	if o.text.Len()+len(p) > spec.MaxSize {
		o.err = &change.TooLargeError{Path: "the fixer's output", Limit: spec.MaxSize}
		return 0, o.err
	}
	return o.text.Write(p)
}
