package ci

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/shell"
	"github.com/gatepost-action/gatepost/internal/lazy"
)

// readWorkflow reads a workflow, or a composite action.
func readWorkflow(text string) (File, *data.Error) {
	root, err := data.ParseYAML(text)
	var f File
	if on := root.At("on"); on != nil {
		for _, event := range append([]*data.Node{on}, on.Items()...) {
			if event != on || on.Kind == data.String {
				f.Events = append(f.Events, cmp.Or(event.Text, event.Key))
			}
		}
	}
	lines := strings.Split(text, "\n")
	for _, job := range root.At("jobs").Items() {
		f.Commands = append(f.Commands, readJob(job, lines)...)
	}
	f.Commands = append(f.Commands, readJob(root.At("runs"), lines)...)
	return f, err
}

func textOf(n *data.Node) string {
	if n == nil {
		return ""
	}
	return n.Text
}

func readJob(job *data.Node, lines []string) (commands []Command) {
	steps := job.At("steps").Items()
	if job.At("uses") != nil { // a job that calls a workflow is like a step
		steps = []*data.Node{job}
	}
	for i, step := range steps {
		mask := cmp.Or(neverRuns(job), neverRuns(step), mayFail(job))
		if optional := mayFail(step); optional != (shell.Mask{}) && !isJudgedLater(textOf(step.At("id")), job, steps[i+1:]) {
			mask = cmp.Or(mask, optional)
		}
		place := Place{Kind: Step, Name: cmp.Or(textOf(step.At("name")), textOf(step.At("id"))), Job: job.Key, Line: step.Line}
		for _, c := range readStep(step, lines) {
			c.Place, c.Mask = place, cmp.Or(mask, c.Mask)
			commands = append(commands, c)
		}
	}
	return commands
}

var expression = lazy.Regexp(`\$\{\{.*?\}\}`)

func readStep(step *data.Node, lines []string) (commands []Command) {
	if uses := step.At("uses"); uses != nil {
		name, _, _ := strings.Cut(uses.Text, "@")
		commands = append(commands, Command{Command: shell.Command{Words: []string{name}, Line: uses.Line}, IsAction: true})
	}
	// Actions that retry or wrap a command take it as an input.
	run := cmp.Or(step.At("run"), step.At("with", "run"), step.At("with", "command"))
	if run == nil {
		return commands
	}
	above := run.Line - 1
	if above < len(lines) && blockScalar().MatchString(lines[above]) {
		above++
	}
	script := expression().ReplaceAllStringFunc(run.Text, func(e string) string {
		return "$" + strings.Join(wordInExpression().FindAllString(e, -1), "_")
	})
	for _, c := range shell.Parse(script, true) {
		commands = append(commands, Command{Command: c.Below(above)})
	}
	return commands
}

var (
	blockScalar      = lazy.Regexp(`:\s+[|>][-+\d]*\s*(#.*)?$`)
	wordInExpression = lazy.Regexp(`\w+`)
)

// bare returns a condition without its spaces and its ${{ }}.
func bare(n *data.Node) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(strings.Join(strings.Fields(textOf(n)), "")), "${{"), "}}")
}

// neverRuns returns the condition of a job or a step, if that is false whatever happens.
func neverRuns(n *data.Node) shell.Mask {
	condition := bare(n.At("if"))
	terms := strings.Split(condition, "&&")
	isFalse := func(term string) bool {
		return term == "false" || term == "0" || term == "!true" || term == "!always()"
	}
	if strings.Contains(condition, "||") || !isFalse(terms[0]) && !isFalse(terms[len(terms)-1]) {
		return shell.Mask{}
	}
	return shell.Mask{Text: "if: " + strings.TrimSpace(n.At("if").Text), Line: n.At("if").Line}
}

func mayFail(n *data.Node) shell.Mask {
	if setting := n.At("continue-on-error"); bare(setting) == "true" {
		return shell.Mask{Text: "continue-on-error: true", Line: setting.Line}
	}
	return shell.Mask{}
}

// isJudgedLater reports whether the job passes on how a step ended, or a later step can fail for it.
func isJudgedLater(id string, job *data.Node, later []*data.Node) bool {
	readsOutcome := func(n *data.Node) bool {
		return id != "" && mentions(n, "steps."+id+".") || mentions(n, "steps.*.") || mentions(n, "toJSON(steps)")
	}
	return readsOutcome(job.At("outputs")) || slices.ContainsFunc(later, func(step *data.Node) bool {
		run := textOf(step.At("run"))
		fails := mentions(step, "setFailed") || slices.ContainsFunc(readStep(step, nil), Command.CanFailOnPurpose) ||
			strings.HasPrefix(run, "test ") || strings.HasPrefix(run, "[")
		return (fails && readsOutcome(step) || failsOnReport(step)) && neverRuns(step) == shell.Mask{} && mayFail(step) == shell.Mask{}
	})
}

var reporter = lazy.Regexp(`(?i)(?:test|junit).*(?:report|result)`)

// failsOnReport reports whether a step publishes the results of tests, and is told to fail if they are bad.
func failsOnReport(step *data.Node) bool {
	return reporter().MatchString(textOf(step.At("uses"))) && slices.ContainsFunc(step.At("with").Items(), func(input *data.Node) bool {
		return strings.Contains(input.Key, "fail") && bare(input) == "true"
	})
}

func mentions(n *data.Node, text string) bool {
	return strings.Contains(textOf(n), text) || slices.ContainsFunc(n.Items(), func(item *data.Node) bool { return mentions(item, text) })
}
