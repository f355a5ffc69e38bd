package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/format/plan"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

func waveListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list --plan PLAN",
		Short:   "Show the waves that a plan's tasks fall into",
		Example: "  gatepost wave list --plan plan.md",
		Args:    needs("plan"),
	}
	path := cmd.Flags().String("plan", "", "the plan's `file`")
	output := formatFlagOf(cmd, formatText, formatJSON)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		w, err := workspace.Open(cmd.Context(), "")
		if err != nil {
			return err
		}
		defer w.Close()
		p, err := readPlan(w, *path)
		if err != nil {
			return err
		}
		if output.name == formatJSON {
			return writeWavesJSON(cmd.OutOrStdout(), p)
		}
		return writeWaves(cmd.OutOrStdout(), p)
	}
	return cmd
}

func writeWaves(w io.Writer, p *plan.Plan) error {
	var out strings.Builder
	for i, wave := range p.Waves {
		fmt.Fprintf(&out, "Wave %d\n", i+1)
		for _, t := range wave {
			fmt.Fprintf(&out, "  %s\n", strings.TrimSuffix(t.Name()+": "+t.Title, ": "))
			for _, f := range t.Files {
				fmt.Fprintf(&out, "    %s %s\n", f.Action, strings.TrimPrefix(f.OldPath+" -> "+f.Path, " -> "))
			}
		}
	}
	if p.Small() {
		out.WriteString("A plan of up to three tasks is one wave, with no evaluation before it.\n")
	}
	_, err := io.WriteString(w, render.VisibleLines(out.String()))
	return err
}

func writeWavesJSON(w io.Writer, p *plan.Plan) error {
	type wave struct {
		Number int          `json:"number"`
		Tasks  []*plan.Task `json:"tasks"`
	}
	list := struct {
		Version int    `json:"version"`
		Plan    string `json:"plan"`
		Small   bool   `json:"small"`
		Waves   []wave `json:"waves"`
	}{Version: report.Version, Plan: p.Path, Small: p.Small()}
	for i, tasks := range p.Waves {
		list.Waves = append(list.Waves, wave{i + 1, tasks})
	}
	return render.JSON(w, &list)
}
