package adopt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/gate"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

// DefaultLast is how many commits are replayed unless the user says otherwise.
const DefaultLast = 100

// A Summary is the outcome of a replay. Its JSON form is a public contract.
type Summary struct {
	Version int `json:"version"`
	Changes int `json:"changes"`
	// Bots counts those of the changes that a bot or a coding agent committed.
	Bots       int     `json:"bots"`
	Guardrails []Tally `json:"guardrails"`
	// Rules are the built-in ones that had something to judge.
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
	// FiredOnBots counts those of the commits on which it fired that are bots'.
	FiredOnBots int `json:"fired_on_bots"`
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

// Progress is told of each commit that has been replayed.
type Progress func(done, total int)

// Replay applies the policy to each commit.
func Replay(p *policy.Policy, history git.FirstParentLog, progress Progress) (*Summary, error) {
	lenient := *p
	lenient.Execute.Unevaluated = guardrail.WarnUnevaluated // an undecided guardrail must not count as fired
	lenient.Execute.Guardrails = lenient.Execute.Checker(p.Env()).Prepared()
	return replay(p, lenient.All(), history, progress)
}

// try replays guardrails alone. It leaves out a first commit, which imports a project and says nothing of how it is worked on.
func try(guardrails []guardrail.Guardrail, history git.FirstParentLog, progress Progress) (*Summary, error) {
	trial := &policy.Policy{}
	trial.Execute.Guardrails = trial.Execute.With(guardrails).Checker(trial.Env()).Prepared()
	history.Entries = slices.DeleteFunc(slices.Clone(history.Entries), func(e git.LogEntry) bool { return e.Parent == "" })
	return replay(trial, []gate.Gate{trial.Execute}, history, progress)
}

func replay(p *policy.Policy, gates []gate.Gate, history git.FirstParentLog, progress Progress) (*Summary, error) {
	s := &Summary{Version: report.Version, Guardrails: []Tally{}, Rules: []Tally{}}
	for _, g := range p.Execute.Guardrails {
		s.Guardrails = append(s.Guardrails, Tally{Rule: string(g.ID), Severity: g.Level(), Commits: []Commit{}})
	}
	var checks []gate.Check
	for _, g := range gates {
		checks = append(checks, g.Check)
	}
	if history.Boundary != "" {
		const note = "Skipped %.7s and all before it: this clone is shallow. Run `git fetch --unshallow` for more."
		s.Notes = append(s.Notes, fmt.Sprintf(note, history.Boundary))
	}
	done, unreadable := 0, []git.Replayed(nil)
	for commit := range history.Changes() {
		if commit.Err == nil {
			commit.Err = describe(commit.Change, commit.LogEntry)
		}
		switch {
		case errors.Is(commit.Err, context.Canceled):
			return nil, commit.Err
		case commit.Err != nil:
			unreadable = append(unreadable, commit)
		default:
			s.count(engine.Run(commit.Change, p, engine.Options{}, checks...), commit.LogEntry)
		}
		done++
		progress(done, len(history.Entries))
	}
	if unreadable != nil {
		s.Notes = append(s.Notes, fmt.Sprintf("Skipped %s that could not be read, such as %.7s: %v",
			report.Plural(len(unreadable), "commit"), unreadable[0].ID, unreadable[0].Err))
	}
	return s, nil
}

func (s *Summary) count(r *report.Report, commit git.LogEntry) {
	s.Changes++
	if isBot(commit.Author) {
		s.Bots++
	}
	for _, result := range worstOfEachRule(r.Results) {
		s.tallyOf(result).count(result, commit)
	}
}

// githubTitle captures a pull request's title in the message with which GitHub merged or squashed it.
var githubTitle = lazy.Regexp(`\AMerge pull request #.*\n\n(.+)|\A(.+) \(#\d+\)(?:\n|\z)`)

// describe gives a commit's change its message as the description and, where that has one, a title.
func describe(c *change.Change, entry git.LogEntry) error {
	c.Texts = map[change.TextKind]string{change.TaskText: entry.Message}
	if title := githubTitle().FindStringSubmatch(entry.Message); title != nil {
		c.Texts[change.TitleText] = title[1] + title[2]
	} else if !entry.Merge {
		c.Texts[change.TitleText], _, _ = strings.Cut(entry.Message, "\n")
	}
	if !entry.Merge {
		return nil
	}
	commits, err := c.Commits() // a merge's own message seldom describes the work
	description := []string{entry.Message}
	for _, commit := range commits {
		description = append(description, commit.Message)
	}
	c.Texts[change.TaskText] = strings.Join(description, "\n\n")
	return err
}

// worstOfEachRule keeps one result of a rule that judged several files, so that a commit counts once.
func worstOfEachRule(results []report.Result) (worst []report.Result) {
	weight := func(r report.Result) int {
		if r.Fails() {
			return math.MaxInt
		}
		return slices.Index([]report.Status{report.Passed, report.Waived, report.NotEvaluated, report.Errored, report.Failed}, r.Status)
	}
	for _, r := range results {
		switch i := slices.IndexFunc(worst, func(w report.Result) bool { return w.Rule == r.Rule && w.IsGuardrail == r.IsGuardrail }); {
		case i < 0:
			worst = append(worst, r)
		case weight(r) > weight(worst[i]):
			worst[i] = r
		}
	}
	return worst
}

func (s *Summary) tallyOf(r report.Result) *Tally {
	tallies := &s.Rules
	if r.IsGuardrail {
		tallies = &s.Guardrails
	}
	i := slices.IndexFunc(*tallies, func(t Tally) bool { return t.Rule == r.Rule })
	if i < 0 {
		i, *tallies = len(*tallies), append(*tallies, Tally{Rule: r.Rule, Severity: r.Severity, Commits: []Commit{}})
	}
	return &(*tallies)[i]
}

func (t *Tally) count(r report.Result, commit git.LogEntry) {
	switch r.Status {
	case report.Failed:
		subject, _, _ := strings.Cut(commit.Message, "\n")
		t.Fired++
		t.Commits = append(t.Commits, Commit{ID: commit.ID, Subject: strings.TrimSpace(subject)})
		if r.Fails() {
			t.Blocked++
		}
		if isBot(commit.Author) {
			t.FiredOnBots++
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
