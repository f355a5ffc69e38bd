package agent

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/agentrun"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/disk"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

// Audit judges the transcript in a file, or on stdin if the file is "-". An agent fails at maxReads reads in a row.
func Audit(w *workspace.Workspace, file string, stdin io.Reader, maxReads int) (*report.Report, error) {
	// Without a soft limit, the collector lets the heap grow to twice what an audit keeps.
	debug.SetMemoryLimit(80 * change.MiB)
	if file == "-" {
		return agentrun.Audit("stdin", stdin, maxReads, w.Policy.Levels()), nil
	}
	in, err := os.Open(file)
	if err != nil {
		return nil, fmt.Errorf("%w; name a .jsonl transcript, or - for stdin", err)
	}
	defer in.Close()
	return agentrun.Audit(filepath.ToSlash(file), in, maxReads, w.Policy.Levels()), nil
}

// Resume judges the completed tasks of the prompt in a file.
func Resume(w *workspace.Workspace, file string) (*report.Report, error) {
	prompt, err := disk.ReadFile(file, file, 2*change.MiB)
	if err != nil {
		return nil, fmt.Errorf("%w; name the file that holds the prompt", err)
	}
	if w.Repo == nil {
		return nil, git.ErrNoRepository
	}
	return agentrun.Resume(file, text.Decode(prompt), w.Repo.WhyNotInHead, w.Policy.Levels())
}
