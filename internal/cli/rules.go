package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/rule"
)

func rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "rules [RULE]",
		Short:   "List the built-in rules, or explain one",
		Long:    "List the built-in rules. Given a rule, explain it with an example; given a gate, list that gate's rules.",
		Example: "  gatepost rules\n  gatepost rules no_todo_markers",
		Args:    atMostOneArg,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return catalog.Names(), cobra.ShellCompDirectiveNoFileComp
		},
	}
	output := formatFlag(cmd, formatText, formatJSON)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		rules := catalog.Rules()
		for _, name := range args {
			switch rules = slices.DeleteFunc(rules, func(r rule.Info) bool { return r.ID != name && string(r.Gate) != name }); {
			case len(rules) == 0:
				return catalog.UnknownName(name)
			case rules[0].ID == name && output.name == formatText:
				_, err := fmt.Fprint(cmd.OutOrStdout(), render.RulePage(rules[0]))
				return err
			}
		}
		return printListing(cmd, output, render.NewRuleList(rules))
	}
	return cmd
}
