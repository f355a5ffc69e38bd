// Package model asks a language model, at an OpenAI-compatible endpoint, about the
// guardrails that no check decides.
package model

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A Config says which model to ask and what to show it.
type Config struct {
	URL  string // the API's base, such as https://api.example.com/v1
	Name string
	Key  string // may be empty
	// SeesPatch sends the changed lines as well as the list of files.
	SeesPatch bool
}

// SetSees reads what the model sees as users spell it: stat, the default, or patch.
func (c *Config) SetSees(value string) error {
	sees := strings.ToLower(value)
	if sees != "" && sees != "stat" && sees != "patch" {
		return fmt.Errorf("%q is not allowed; use stat or patch", value)
	}
	c.SeesPatch = sees == "patch"
	return nil
}

// New returns the configured model, or nil if there is none. It sends nothing
// until a guardrail is decided, and ctx bounds what it sends then.
func New(ctx context.Context, c Config) (guardrail.Model, error) {
	base, err := url.Parse(c.URL)
	// No message repeats the URL, since it may hold a secret.
	switch {
	case c.URL == "" && c.Name == "" && c.Key == "":
		return nil, nil
	case c.URL == "":
		return nil, errors.New("the model has a name or a key but no URL; give the endpoint's URL, or remove them")
	case err != nil || base.Hostname() == "" || base.Scheme != "https" && base.Scheme != "http":
		return nil, errors.New("the model's URL is not a web address; use one such as https://api.example.com/v1")
	case base.User != nil:
		return nil, errors.New("the model's URL holds credentials; give them as the model's key instead")
	case c.Name == "":
		return nil, errors.New("the model has a URL but no name; say which of the endpoint's models to ask")
	case strings.ContainsFunc(c.Key, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, errors.New("the model's key holds white space or a character that is not ASCII; pass the key alone")
	}
	endpoint := newEndpoint(base, c)
	return judge(func(rules []rule, judged *change.Change) (map[string]outcome, error) {
		q, err := newQuestion(rules, judged, c.SeesPatch)
		if err != nil {
			return nil, err
		}
		content, err := endpoint.complete(ctx, q)
		if err != nil {
			return nil, err
		}
		outcomes, err := readReply(content, q, judged.Files, endpoint.quote)
		if err != nil {
			return nil, badReply(err)
		}
		return outcomes, nil
	}), nil
}

// A judge decides several rules with one request, and returns their outcomes by id.
type judge func([]rule, *change.Change) (map[string]outcome, error)

// An outcome is what [guardrail.Decider.Decide] returns.
type outcome struct {
	findings []report.Finding
	err      error
}

// Deciders implements [guardrail.Model].
func (j judge) Deciders(guardrails []guardrail.Guardrail) []guardrail.Decider {
	b := &batch{judge: j}
	var deciders []guardrail.Decider
	for _, g := range guardrails {
		b.rules = append(b.rules, rule{ID: string(g.ID), Description: strings.TrimSpace(g.Description)})
		deciders = append(deciders, decider{b, string(g.ID)})
	}
	return deciders
}

// A batch holds the answer that the deciders of one change share.
type batch struct {
	judge judge
	rules []rule

	mu       sync.Mutex
	judged   *change.Change
	outcomes map[string]outcome
	err      error
}

type decider struct {
	*batch
	id string
}

func (d decider) Decide(c *change.Change) ([]report.Finding, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.judged != c {
		d.judged = c
		d.outcomes, d.err = d.judge(d.rules, c)
	}
	if d.err != nil {
		return nil, d.err
	}
	return d.outcomes[d.id].findings, d.outcomes[d.id].err
}

func (decider) Reading() string { return "the description, as a model judges it" }
