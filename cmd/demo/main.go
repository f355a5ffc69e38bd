// Demo runs the action on a sample pull request, against a stand-in for GitHub
// on loopback, and prints what the action posted. It needs git, but no token and
// no network.
//
// Usage:
//
//	go run ./cmd/demo [-- COMMAND...]
//
// With a command, it runs that as the action, in the job's environment. It exits
// 0 when the action rejects the pull request, as it should.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/gatepost-action/gatepost/internal/action"
	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
	"github.com/gatepost-action/gatepost/internal/testutil/sample"
)

func main() {
	flag.Usage = func() { fmt.Fprintln(os.Stderr, "usage: demo [-- COMMAND...]") }
	flag.Parse()

	p := &gittest.Program{Name: "demo"}
	defer p.Close()
	if err := run(context.Background(), p, flag.Args(), os.Stdout); err != nil {
		p.Fatalf("%v", err)
	}
}

func run(ctx context.Context, t gittest.T, command []string, out io.Writer) error {
	shop := sample.Load(t, "shop")
	server := shop.Serve(t)
	job := server.Job(server.PullRequestEvent("pull_request"), nil)

	fmt.Fprintf(out, "Pull request acme/shop#7: %s\n\n== Job log ==\n\n", shop.Title)
	code, err := runAction(ctx, job, command, out)
	if err != nil {
		return err
	}

	sample.PrintPosts(out, server)

	// The exit code alone proves little, since a panic also exits 2.
	if verdict := job.Outputs()["verdict"]; code != 2 || verdict != "fail" {
		return fmt.Errorf(`the action exited %d with the verdict %q; expected 2 and "fail"`, code, verdict)
	}
	if checks, comments := server.CheckRuns(), server.Comments(); len(checks) != 1 || len(comments) != 1 {
		return fmt.Errorf("the action posted %d check runs and %d comments; expected one of each", len(checks), len(comments))
	}
	fmt.Fprintf(out, "The action exited 2 after %d API requests, so the pull request cannot merge.\n", len(server.Requests()))
	return nil
}

// runAction returns the action's exit code.
func runAction(ctx context.Context, job *githubtest.Job, command []string, out io.Writer) (int, error) {
	if len(command) == 0 {
		return action.Run(ctx, job.Getenv, out), nil
	}
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = append(os.Environ(), job.Environ()...)
	cmd.Stdout, cmd.Stderr = out, out
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}
