package workspace

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/spec"
)

// A Shell is a user's shell command that prints the content of a file.
type Shell struct {
	Command string
	Stderr  io.Writer
}

// Run runs the command in the current folder, with variables (NAME=value) in its environment, and returns what it printed.
func (s Shell) Run(ctx context.Context, stdin string, variables []string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", s.Command, "sh"}, args...)...)
	var out boundedOutput
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(os.Environ(), variables...), strings.NewReader(stdin), &out, s.Stderr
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
