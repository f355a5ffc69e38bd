//go:build unix

package main

import (
	"fmt"
	"maps"
	"time"

	"github.com/gatepost-action/gatepost/internal/testutil/githubtest"
	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// action times a pull request's first run, with no checkout. The time includes
// the stand-in's own work.
func (b *bench) action() []row {
	base, head := generateChange(30)
	maps.Copy(base, generateSpecs(0))
	maps.Copy(head, generateSpecs(2))
	parent := map[string]string{policyFile: base[policyFile]}
	base[policyFile] = "extends: acme/.github\n"
	repo := gittest.New(b, base, head)
	counts := map[string]int{"[no_todo_markers]": 1, "[no_placeholder_tokens]": 1}
	maps.Copy(counts, brokenGuardrails)

	var times []float64
	var requests int
	for range 3 {
		server := githubtest.New(b, repo, githubtest.Options{Title: "Refund returns", Latency: 100 * time.Millisecond})
		server.AddNeighbour("acme/.github", githubtest.Token, parent)
		job := server.Job(server.PullRequestEvent("pull_request"), nil)
		action := trial{dir: job.Workspace, args: []string{b.gatepost, "action"}, env: job.Environ(), exit: 2, counts: counts}
		times = append(times, b.run(action))
		if len(server.CheckRuns()) != 1 || len(server.Comments()) != 1 {
			b.Fatalf("the action did not post one check run and one comment")
		}
		requests = max(requests, len(server.Requests()))
	}
	ms := median(times)
	return []row{{
		"The action, 30 files, 2 specs and a parent policy, 100 ms a request", fmt.Sprintf("%d requests, %.2f s", requests, ms/1000),
		"at most 14 requests, under 1.2 s", yesOrNo(requests <= 14 && ms < 1200),
	}}
}

// hook times single processes, in sessions of five reads that end in a nudge.
func (b *bench) hook() []row {
	var times []float64
	for i := range 50 {
		nudges := 0
		if i%5 == 4 {
			nudges = 1
		}
		times = append(times, b.run(trial{
			args:   []string{b.gatepost, "agent", "hook"},
			stdin:  fmt.Sprintf(`{"session_id": "s%d", "hook_event_name": "PreToolUse", "tool_name": "Read"}`, i/5),
			counts: map[string]int{"additionalContext": nudges},
		}))
	}
	ms := median(times)
	return []row{{"One `agent hook` process", fmt.Sprintf("%.1f ms", ms), "under 10 ms", yesOrNo(ms < 10)}}
}

// stopHook compares `agent stop` with `check`. Each round is a session of its own, so that each is held.
func (b *bench) stopHook() []row {
	dir := b.checkout(generateChange(many))
	var stops, checks []float64
	for i := range 21 {
		checks = append(checks, b.run(b.check(dir, many/skipEvery)))
		stops = append(stops, b.run(trial{
			dir: dir, args: []string{b.gatepost, "agent", "stop", "--base", "main"},
			stdin: fmt.Sprintf(`{"session_id": "stop%d"}`, i), counts: map[string]int{`"decision":"block"`: 1},
		}))
	}
	stop, check := median(stops), median(checks)
	measured := fmt.Sprintf("%.0f ms; `check` %.0f ms: %.2f times", stop, check, stop/check)
	return []row{{"`agent stop` on the 3,000 files", measured, "as `check`, within 5% for noise", yesOrNo(stop <= 1.05*check)}}
}
