package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A format is the value of --format.
type format struct {
	name    string
	allowed []string
}

const (
	formatText     = "text"
	formatJSON     = "json"
	formatMarkdown = "markdown"
	formatSARIF    = "sarif"
	formatJUnit    = "junit"
)

// formatFlag adds --format with these values, of which the first is the default.
func formatFlag(cmd *cobra.Command, allowed ...string) *format {
	f := &format{name: allowed[0], allowed: allowed}
	cmd.Flags().Var(f, "format", "output `format`: "+report.Join(allowed, "or"))
	completeFlag(cmd, "format", allowed)
	return f
}

func (f *format) String() string { return f.name }
func (f *format) Type() string   { return "string" }

func (f *format) Set(name string) error {
	if f.name = strings.ToLower(name); !slices.Contains(f.allowed, f.name) {
		return fmt.Errorf("use %s", report.Join(f.allowed, "or"))
	}
	return nil
}

func (f *format) write(w io.Writer, r *report.Report) (err error) {
	out := bufio.NewWriter(w)
	switch f.name {
	case formatJSON:
		err = render.JSON(out, r)
	case formatMarkdown:
		_, err = out.WriteString(render.Markdown(r, render.MarkdownOptions{}))
	case formatSARIF:
		err = render.SARIF(out, r, catalog.Rules())
	case formatJUnit:
		err = render.JUnit(out, r)
	default:
		err = render.Text(out, r, isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb")
	}
	return cmp.Or(err, out.Flush())
}

// judging makes cmd print the report that judge returns, in any format, and exit with its verdict.
func judging(cmd *cobra.Command, judge func(args []string) (*report.Report, error)) *cobra.Command {
	f := formatFlag(cmd, formatText, formatJSON, formatMarkdown, formatSARIF, formatJUnit)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		r, err := judge(args)
		if err != nil {
			return err
		}
		code := r.Verdict.ExitCode()
		if lenient, _ := cmd.Flags().GetBool("no-strict"); lenient { // only `spec check` has it
			code = r.LenientExitCode()
		}
		return cmp.Or[error](f.write(cmd.OutOrStdout(), r), exitCode(code))
	}
	return cmd
}

// judgingWorkspace is [judging] in the workspace around the current folder.
func judgingWorkspace(cmd *cobra.Command, judge func(*workspace.Workspace, []string) (*report.Report, error)) *cobra.Command {
	return judging(cmd, func(args []string) (r *report.Report, err error) {
		err = onWorkspace(func(w *workspace.Workspace, _ []string) error {
			r, err = judge(w, args)
			return err
		})(cmd, args)
		return r, err
	})
}

// onWorkspace returns a RunE that is handed the workspace around the current folder.
func onWorkspace(run func(*workspace.Workspace, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		w, err := workspace.Open(cmd.Context(), "")
		if err != nil {
			return err
		}
		defer w.Close()
		warnOfCache(cmd, w.Policy)
		return run(w, args)
	}
}

// printListing prints output other than a report, as text or JSON.
func printListing[T interface{ Text() string }](cmd *cobra.Command, f *format, listing T) error {
	if f.name == formatJSON {
		return render.JSON(cmd.OutOrStdout(), &listing)
	}
	_, err := io.WriteString(cmd.OutOrStdout(), listing.Text())
	return err
}

// diffWriter returns where a dry run prints its diff. In any format but text, stdout must parse.
func diffWriter(cmd *cobra.Command) io.Writer {
	if cmd.Flag("format").Value.String() == formatText {
		return cmd.OutOrStdout()
	}
	return cmd.ErrOrStderr()
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
