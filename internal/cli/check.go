package cli

import (
	"github.com/spf13/cobra"

	"github.com/gatepost-action/gatepost/internal/app/workspace"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/gate/integrity"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/git"
	"github.com/gatepost-action/gatepost/internal/source/llm"
)

const (
	baseUsage   = "the branch or other `ref` to merge into (default: the remote's default branch, else main or master)"
	configUsage = "try the policy in this `file` in the place of " + policy.DefaultFile
)

type checkOptions struct {
	revisions   git.Range
	policyRef   string
	config      string
	parent      string
	description string
	labels      []string
}

func checkCommand() *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Judge a change as CI will",
		Long:  "Judge everything since the merge base with the base branch, uncommitted work included.",
		Example: `  gatepost check
  gatepost check --staged
  gatepost check --base origin/main --head HEAD --policy-ref origin/main   # exactly as CI`,
		Args: noArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&o.revisions.Base, "base", "", baseUsage)
	flags.StringVar(&o.revisions.Head, "head", "", "the `ref` to judge (default: the work tree, untracked files included)")
	flags.BoolVar(&o.revisions.Staged, "staged", false, "judge the index instead of the work tree")
	flags.StringVar(&o.policyRef, "policy-ref", "", "read the policy at this `ref` (default: the work tree)")
	flags.StringVar(&o.config, "config", "", configUsage)
	flags.StringVar(&o.parent, "parent-policy", "", parentUsage)
	flags.StringVar(&o.description, "description", "", "the task description, as the `text` of a pull request")
	flags.StringArrayVar(&o.labels, "label", nil, "a label's `name`, as on a pull request; may be repeated")
	cmd.MarkFlagsMutuallyExclusive("head", "staged")
	return judging(cmd, func([]string) (*report.Report, error) { return o.run(cmd) })
}

func (o checkOptions) run(cmd *cobra.Command) (*report.Report, error) {
	repo, err := git.Open(cmd.Context(), ".")
	if err != nil {
		return nil, err
	}
	defer repo.Close()
	policyTree := repo.WorkTree()
	if o.policyRef != "" {
		commit, err := repo.Resolve(o.policyRef)
		if err != nil {
			return nil, err
		}
		policyTree = repo.Tree(commit)
	}
	if policyTree, err = workspace.WithConfig(policyTree, o.config); err != nil {
		return nil, err
	}
	parents, err := imposing(policy.Parents{Remote: repo.Parents()}, o.parent)
	if err != nil {
		return nil, err
	}
	o.revisions.WithPatch = true
	if p, err := parents.Load(policyTree, ""); err == nil { // the engine reports a broken policy
		o.revisions.WithPatch = integrity.IsOn(p.Levels())
	}
	c, err := repo.Change(o.revisions)
	if err != nil {
		return nil, err
	}
	model, err := llm.FromEnv(cmd.Context())
	if err != nil {
		return nil, err
	}
	var description *string
	if cmd.Flags().Changed("description") {
		description = new(text.Decode([]byte(o.description)))
	}
	c.Describe(description, o.labels)
	c.NoMessageYet = o.revisions.Staged && description == nil
	glance := cmd.Flag("format").Value.String() == formatMarkdown
	return engine.Check(c, policyTree, "", engine.Options{Parents: parents, Model: model, Glance: glance})
}
