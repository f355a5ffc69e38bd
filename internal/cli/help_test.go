package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	root := Command()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&out)
	if err := root.Execute(); err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	return out.String()
}

func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		help := printed(t, append(strings.Fields(cmd.CommandPath())[1:], "--help")...)
		if cmd.Short == "" || !strings.Contains(cmd.Example, "gatepost") || !strings.Contains(help, cmd.Example) {
			t.Errorf("%s lacks a summary or an example:\n%s", cmd.CommandPath(), help)
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(Command())
}

func TestVersionAndCompletion(t *testing.T) {
	release = "v1.2.3"
	t.Cleanup(func() { release = "" })
	for line, want := range map[string]string{
		"--version":                        "gatepost version v1.2.3\n",
		"completion bash":                  "__start_gatepost",
		"__complete check --format=":       "text\njson\nmarkdown\nsarif\njunit\n:4\n",
		"__complete wave list --format=":   "text\njson\n:4\n",
		"__complete spec check --dialect=": "kiro\n",
	} {
		if got := printed(t, strings.Fields(line)...); !strings.Contains(got, want) {
			t.Errorf("%s printed %q, want %q", line, got, want)
		}
	}
}
