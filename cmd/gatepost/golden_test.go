package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gatepost-action/gatepost/internal/testutil/sample"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// TestMain puts the command on PATH.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"gatepost": main}) }

func TestSamples(t *testing.T) {
	manifests, err := filepath.Glob(filepath.Join(sample.Root(), "*", "sample.yml"))
	if err != nil || len(manifests) == 0 {
		t.Fatalf("found no samples: %v", err)
	}
	for _, manifest := range manifests {
		s := sample.Load(t, filepath.Base(filepath.Dir(manifest)))
		for name, line := range s.Commands {
			t.Run(filepath.Base(s.Dir)+"/"+name, func(t *testing.T) {
				t.Parallel()
				run := runCommand
				if strings.HasPrefix(line, "action") {
					run = runAction
				}
				compare(t, filepath.Join(s.Dir, "golden", name+".txt"), "$ gatepost "+line+"\n"+run(t, s, line))
			})
		}
	}
}

// runCommand runs a command line, which may end in "< FILE", and shows what it printed and wrote.
func runCommand(t *testing.T, s sample.Sample, line string) string {
	repo := s.Repo(t)
	line, input, redirected := strings.Cut(line, " < ")
	cmd := gatepost(t, repo.Dir, strings.Fields(line)...)
	if redirected {
		cmd.Stdin = strings.NewReader(repo.Read(input))
	}
	printed := output(t, cmd)
	repo.Git("add", "--all")
	return printed + section("Files written", repo.Git("diff", "--cached", "--no-color"))
}

// runAction runs "action INPUT=VALUE..." on the pull request, and shows all that the job leaves behind.
func runAction(t *testing.T, s sample.Sample, line string) string {
	inputs := map[string]string{}
	for _, input := range strings.Fields(line)[1:] {
		id, value, _ := strings.Cut(input, "=")
		inputs[id] = value
	}
	server := s.Serve(t)
	job := server.Job(server.PullRequestEvent("pull_request"), inputs)
	cmd := gatepost(t, job.Workspace, "action")
	cmd.Env = append(cmd.Env, job.Environ()...)

	var out strings.Builder
	out.WriteString(output(t, cmd))
	sample.PrintPosts(&out, server)
	out.WriteString("== Outputs ==\n\n")
	outputs, written := job.Outputs(), sample.Files(t, job.Workspace)
	for _, id := range slices.Sorted(maps.Keys(outputs)) {
		fmt.Fprintf(&out, "%s=%s\n", id, outputs[id])
	}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		out.WriteString(section(name, written[name]))
	}
	return out.String()
}

// gatepost returns the command in an environment that holds none of the user's settings.
func gatepost(t *testing.T, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "gatepost", args...)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1"}
	if coverage := os.Getenv("GOCOVERDIR"); coverage != "" {
		cmd.Env = append(cmd.Env, "GOCOVERDIR="+coverage)
	}
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd) string {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return stdout.String() + section("Standard error", stderr.String()) + fmt.Sprintf("\n== Exit code %d ==\n", cmd.ProcessState.ExitCode())
}

func section(title, text string) string {
	if text == "" {
		return ""
	}
	return "\n== " + title + " ==\n\n" + strings.TrimSuffix(text, "\n") + "\n"
}

func compare(t *testing.T, golden, got string) {
	if *update {
		if err := os.MkdirAll(filepath.Dir(golden), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs (-want +got); if that is meant, run go test ./cmd/gatepost -update\n%s", golden, diff)
	}
}
