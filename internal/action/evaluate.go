package action

import (
	"context"
	"fmt"
	"os"
	"sync/atomic"

	"github.com/gatepost-action/gatepost/internal/catalog"
	"github.com/gatepost-action/gatepost/internal/engine"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/github"
	"github.com/gatepost-action/gatepost/internal/source/llm"
)

// evaluateInTime enforces the timeout even on a rule that is busy computing.
func (a *action) evaluateInTime(ctx context.Context) (*report.Report, error) {
	late := fmt.Errorf("the run took longer than %s; re-run the job, or raise the `timeout` input", a.timeout)
	ctx, cancel := context.WithTimeoutCause(ctx, a.timeout, late)
	defer cancel()

	var r *report.Report
	done := make(chan error, 1)
	go func() {
		var err error
		r, err = a.evaluate(ctx)
		done <- err
	}()
	select {
	case err := <-done:
		return r, err
	case <-ctx.Done():
	}
	if name := a.awaitedParent.Load(); name != nil {
		return nil, fmt.Errorf("while reading the parent policy %s: %w", report.Code(*name), context.Cause(ctx))
	}
	return nil, context.Cause(ctx)
}

func (a *action) evaluate(ctx context.Context) (*report.Report, error) {
	if a.event.Kind == github.DeleteEvent {
		return report.New(nil, report.Code(a.event.Ref)+" was deleted, which leaves nothing to judge and nowhere to post."), nil
	}
	model, err := llm.New(ctx, a.model)
	if err != nil {
		return nil, err
	}
	c, err := a.client.Load(ctx, a.event, os.DirFS(a.job.Workspace))
	if err != nil {
		return nil, err
	}
	parents := a.parents
	parents.Remote = watched{a.client.Parents(ctx), &a.awaitedParent}
	options := engine.Options{Parents: parents, Model: model, WarningsBlock: a.failOn == failOnWarning, Glance: true}
	r, err := engine.Check(c, c.Base, a.config, options)
	if err != nil {
		r = failure(err)
		r.Notes = c.Notes
	}
	return r, a.client.Superseded(ctx, a.event, c.Head)
}

// watched notes the last file that could not be read, or that is being read, so that a timeout can name it.
type watched struct {
	policy.Remote
	awaited *atomic.Pointer[string]
}

func (w watched) ReadFile(repository, ref, path string, limit int64) ([]byte, bool, error) {
	w.awaited.Store(new(repository + "/" + path))
	content, stale, err := w.Remote.ReadFile(repository, ref, path, limit)
	if err == nil {
		w.awaited.Store(nil)
	}
	return content, stale, err
}

// failure is the report of a run that could evaluate nothing.
func failure(err error) *report.Report {
	return report.New(catalog.Evaluation.Report(nil, "", nil, err))
}
