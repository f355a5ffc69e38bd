package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/policy"
)

const parentUsage = "put the policy at this `OWNER/REPO[/PATH][@REF]` beneath the repository's own, as the input parent-policy does"

func policyShowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show",
		Short:   "List each rule of the effective policy, with the layer and line that set it",
		Example: "  gatepost policy show\n  gatepost policy show --parent-policy acme/.github --format json",
		Args:    noArgs,
	}
	parent := cmd.Flags().String("parent-policy", "", parentUsage)
	output := formatFlag(cmd, formatText, formatJSON)
	cmd.RunE = func(*cobra.Command, []string) error {
		parents, err := imposing(policy.Parents{}, *parent)
		if err != nil {
			return err
		}
		w, err := workspace.OpenUnder(cmd.Context(), parents, "")
		if err != nil {
			return err
		}
		defer w.Close()
		return printListing(cmd, output, w.Policy.Listing())
	}
	return cmd
}

// imposing adds the value of --parent-policy, if there is one.
func imposing(parents policy.Parents, name string) (policy.Parents, error) {
	if err := parents.Impose(name); err != nil {
		return parents, fmt.Errorf("--parent-policy: %w", err)
	}
	return parents, nil
}

// warnOfCache is for the commands whose output has no place for the policy's notes.
func warnOfCache(cmd *cobra.Command, p *policy.Policy) {
	for _, note := range p.CacheNotes() {
		fmt.Fprintln(cmd.ErrOrStderr(), "gatepost:", note)
	}
}
