package workspace

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
	"github.com/gatepost-action/gatepost/internal/render"
)

// A Shell is a command of the user's that prints a file.
type Shell struct {
	Command string
	Stderr  io.Writer
}

// Run runs the command in the current folder, with one more variable, and returns what it printed.
func (s Shell) Run(ctx context.Context, stdin, variable string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", s.Command, "sh"}, args...)...)
	var out boundedOutput
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(os.Environ(), variable), strings.NewReader(stdin), &out, s.Stderr
	cmd.WaitDelay = 5 * time.Second // its children may hold the output open
	err := cmd.Run()
	if out.err != nil {
		err = out.err
	}
	return out.text.String(), err
}

// boundedOutput stops a command that never stops printing.
type boundedOutput struct {
	text strings.Builder
	err  error
}

func (o *boundedOutput) Write(p []byte) (int, error) {
	if o.text.Len()+len(p) > spec.MaxSize {
		o.err = &change.TooLargeError{Path: "its output", Limit: spec.MaxSize}
		return 0, o.err
	}
	return o.text.Write(p)
}

// ShowDiff prints what a dry run would change in a file.
func ShowDiff(w io.Writer, path string, before, after []byte) error {
	name := strings.ReplaceAll(strings.TrimPrefix(path, "/"), "\n", `\n`)
	_, err := io.WriteString(w, render.VisibleLines(udiff.Unified("a/"+name, "b/"+name, text.Decode(before), text.Decode(after))))
	return err
}
