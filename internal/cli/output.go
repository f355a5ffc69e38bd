package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/policy"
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

// formatFlag adds --format to a command that prints a report.
func formatFlag(cmd *cobra.Command) *format {
	return formatFlagOf(cmd, formatText, formatJSON, formatMarkdown, formatSARIF, formatJUnit)
}

// formatFlagOf adds --format with these values, of which the first is the default.
func formatFlagOf(cmd *cobra.Command, allowed ...string) *format {
	f := &format{name: allowed[0], allowed: allowed}
	cmd.Flags().Var(f, "format", "output `format`: "+report.Join(f.allowed, "or"))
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

// print writes the report and returns the exit code of its verdict.
func (f *format) print(cmd *cobra.Command, r *report.Report) error {
	return cmp.Or[error](f.write(cmd, r), exitCode(r.Verdict.ExitCode()))
}

func (f *format) write(cmd *cobra.Command, r *report.Report) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	var err error
	switch f.name {
	case formatJSON:
		err = render.JSON(out, r)
	case formatMarkdown:
		_, err = out.WriteString(render.Markdown(r, render.MarkdownOptions{}))
	case formatSARIF:
		err = render.SARIF(out, r, policy.BuiltinRules())
	case formatJUnit:
		err = render.JUnit(out, r)
	default:
		err = render.Text(out, r, wantsColour(cmd.OutOrStdout()))
	}
	return cmp.Or(err, out.Flush())
}

// showDiff prints what a dry run would change in a file.
func showDiff(w io.Writer, path string, before, after []byte) error {
	name := strings.ReplaceAll(strings.TrimPrefix(path, "/"), "\n", `\n`)
	diff := udiff.Unified("a/"+name, "b/"+name, text.Decode(before), text.Decode(after))
	_, err := io.WriteString(w, render.VisibleLines(diff))
	return err
}

func wantsColour(w io.Writer) bool {
	return isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
