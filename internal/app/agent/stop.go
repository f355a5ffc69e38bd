package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/transform"

	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/format/text"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

const (
	// maxHolds is how often in a row one session is held, since the agent may be unable to fix a finding.
	maxHolds = 3
	// maxReason keeps a long report from filling the agent's context.
	maxReason = 4000
	// maxShown is how many findings of one rule the agent is told, so that there is room for every rule and its hint.
	maxShown = 5
	// holdsCounter names a session's count of holds among its agents' counters. No agent has such an id.
	holdsCounter = "\x00holds"
)

// A Hold is the reply that keeps an agent at work. Codex refuses a reply with any other key.
type Hold struct {
	Decision string `json:"decision"`
	Reason   string `json:"reason"`
}

// Stop answers the payload of a Stop hook. It returns nil if the agent may stop. Base is as for [git.Range].
// With a hold, the error is that of a rule which could not be evaluated.
func (s Store) Stop(ctx context.Context, in io.Reader, base string) (*Hold, error) {
	var p struct {
		Session        string `json:"session_id"`
		CopilotSession string `json:"sessionId"`
		CursorSession  string `json:"conversation_id"`
		Folder         string `json:"cwd"`
	}
	if err := json.NewDecoder(transform.NewReader(in, text.NewDecoder())).Decode(&p); err != nil {
		return nil, fmt.Errorf("stdin is not a hook's JSON payload: %w", err)
	}
	session := cmp.Or(p.Session, p.CopilotSession, p.CursorSession)
	if session == "" {
		return nil, errors.New(`the payload has no "session_id"`)
	}
	r, err := checkWorkTree(ctx, cmp.Or(p.Folder, "."), base)
	if err != nil {
		return nil, err
	}
	blocking := blockingFindings(r)
	var isHeld bool
	err = s.update(session, holdsCounter, func(c *counter) {
		if isHeld = blocking != nil && c.Holds < maxHolds; isHeld {
			c.Holds++
		} else {
			c.Holds = 0
		}
	})
	if err != nil || !isHeld {
		return nil, cmp.Or(err, firstFault(r))
	}
	return &Hold{"block", reasonFor(blocking)}, firstFault(r)
}

func reasonFor(blocking []report.Result) string {
	var notes []string
	for i, r := range blocking {
		if more := len(r.Findings) - maxShown; more > 0 {
			blocking[i].Findings = r.Findings[:maxShown]
			notes = append(notes, report.Code(r.Rule)+" has "+report.Plural(more, "more finding")+"; `gatepost check` lists them.")
		}
	}
	var reason strings.Builder
	reason.WriteString("Gatepost would block this work. Fix these findings, or tell the user why you cannot. Do not loosen the policy. " +
		"If work that you were asked for needs a label or an approval, keep it and say so.\n\n")
	_ = render.Text(&reason, report.New(blocking, notes...), false) // a Builder does not fail
	return render.Cut(reason.String(), maxReason)
}

// checkWorkTree uses the base's policy, which the agent cannot edit.
func checkWorkTree(ctx context.Context, folder, base string) (*report.Report, error) {
	repo, err := git.Open(ctx, folder)
	if err != nil {
		return nil, err
	}
	defer repo.Close()
	c, err := repo.Change(git.Range{Base: base, WithPatch: true})
	if err != nil {
		return nil, err
	}
	c.NoMessageYet = true
	return engine.Check(c, c.Base, "", engine.Options{Parents: policy.Parents{Remote: repo.Parents()}})
}

// blockingFindings returns the results that block, less their warnings. It leaves out a guardrail that fails only because
// nothing decides it, as no edit would mend that.
func blockingFindings(r *report.Report) (results []report.Result) {
	for _, result := range r.Results {
		if result.Fails() && (!result.IsGuardrail || result.DecidedBy != "") {
			result.Findings = slices.DeleteFunc(slices.Clone(result.Findings), func(f report.Finding) bool { return f.Severity != report.Error })
			results = append(results, result)
		}
	}
	return results
}

func firstFault(r *report.Report) error {
	if i := slices.IndexFunc(r.Results, report.Result.Incomplete); i >= 0 {
		return fmt.Errorf("could not evaluate %s: %s", r.Results[i].Rule, r.Results[i].Reason)
	}
	return nil
}
