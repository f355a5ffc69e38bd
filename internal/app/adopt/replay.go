package adopt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

// DefaultLast is how many commits are replayed unless the user says otherwise.
const DefaultLast = 100

// A Summary is the outcome of a replay. Its JSON form is a public contract.
type Summary struct {
	Version    int     `json:"version"`
	Changes    int     `json:"changes"`
	Guardrails []Tally `json:"guardrails"`
	// Rules are the built-in ones.
	Rules []Tally  `json:"rules"`
	Notes []string `json:"notes,omitempty"`
}

// A Tally counts the commits by one rule's outcome on them.
type Tally struct {
	Rule     string          `json:"rule"`
	Severity report.Severity `json:"severity"`
	Fired    int             `json:"fired"`
	// Blocked counts those of the commits on which it fired that it would have blocked.
	Blocked int `json:"blocked"`
	// Commits are those on which it fired, newest first.
	Commits      []Commit `json:"commits"`
	Exempt       int      `json:"exempt"`
	NotEvaluated int      `json:"not_evaluated"`
	Errors       int      `json:"errors"`
	// Reason explains the newest error, or else why it was not evaluated.
	Reason string `json:"reason,omitempty"`
}

// A Commit is one on which a rule fired.
type Commit struct {
	ID      string `json:"id"`
	Subject string `json:"subject"`
}

// Replay applies the policy's guardrails and the integrity gate to each commit, and calls progress after each.
func Replay(p *policy.Policy, history git.FirstParentLog, progress func(done, total int)) (*Summary, error) {
	return replay(p, []gate.Gate{p.Integrity}, history, progress)
}

func replay(p *policy.Policy, builtIn []gate.Gate, history git.FirstParentLog, progress func(done, total int)) (*Summary, error) {
	guardrails := p.Execute
	guardrails.Unevaluated = guardrail.WarnUnevaluated // an undecided guardrail must not count as fired

	s := &Summary{Version: report.Version, Changes: len(history.Entries), Guardrails: []Tally{}, Rules: []Tally{}}
	for _, g := range guardrails.Guardrails {
		s.Guardrails = append(s.Guardrails, Tally{Rule: string(g.ID), Severity: g.Level(), Commits: []Commit{}})
	}
	checks := []gate.Check{guardrails.Check}
	for _, g := range builtIn {
		checks = append(checks, g.Check)
		for _, r := range g.Rules() {
			if severity, on := p.Levels().Of(r); on {
				s.Rules = append(s.Rules, Tally{Rule: r.ID, Severity: severity, Commits: []Commit{}})
			}
		}
	}
	if history.Boundary != "" {
		const note = "Skipped %.7s and all before it: this clone is shallow. Run `git fetch --unshallow` for more."
		s.Notes = append(s.Notes, fmt.Sprintf(note, history.Boundary))
	}
	for done, entry := range history.Entries {
		c, err := entry.Change()
		if err != nil {
			return nil, fmt.Errorf("commit %.7s: %w", entry.ID, err)
		}
		description := []string{entry.Message}
		if entry.Merge { // a merge's own message seldom describes the work
			commits, err := c.Commits()
			if err != nil {
				return nil, fmt.Errorf("commit %.7s: %w", entry.ID, err)
			}
			for _, commit := range commits {
				description = append(description, commit.Message)
			}
		}
		c.Texts = map[change.TextKind]string{change.TaskText: strings.Join(description, "\n\n")}
		results := engine.Run(c, p, engine.Options{}, checks...).Results
		for i := range s.Guardrails {
			s.Guardrails[i].count(results[i], entry.Commit)
		}
		for _, result := range results[len(s.Guardrails):] {
			s.Rules[slices.IndexFunc(s.Rules, func(t Tally) bool { return t.Rule == result.Rule })].count(result, entry.Commit)
		}
		progress(done+1, s.Changes)
	}
	return s, nil
}

func (t *Tally) count(r report.Result, commit change.Commit) {
	switch r.Status {
	case report.Failed:
		subject, _, _ := strings.Cut(commit.Message, "\n")
		t.Fired++
		t.Commits = append(t.Commits, Commit{ID: commit.ID, Subject: strings.TrimSpace(subject)})
		if r.Fails() {
			t.Blocked++
		}
	case report.Errored:
		if t.Errors++; t.Errors == 1 {
			t.Reason = fmt.Sprintf("%.7s: %s", commit.ID, r.Reason)
		}
	case report.NotEvaluated:
		t.NotEvaluated++
		t.Reason = cmp.Or(t.Reason, r.Reason)
	case report.Waived:
		t.Exempt++
	case report.Passed:
	}
}
