// Package llm is the client of a language model at an OpenAI-compatible endpoint.
package llm

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/gatepost-action/gatepost/internal/gate"
)

// A Config says which model to ask and what to show it.
type Config struct {
	URL  string // the API's base, such as https://api.example.com/v1
	Name string
	Key  string // may be empty
	// SeesPatch sends the changed lines as well as the list of files.
	SeesPatch bool
}

// SetSees sets SeesPatch from the value that users give: stat, the default, or patch.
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
func New(ctx context.Context, c Config) (gate.Model, error) {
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
	return newEndpoint(ctx, base, c), nil
}

// FromEnv returns the model that the command line's environment configures, or nil.
func FromEnv(ctx context.Context) (gate.Model, error) {
	env := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	config := Config{URL: env("GATEPOST_MODEL_URL"), Name: env("GATEPOST_MODEL"), Key: env("GATEPOST_MODEL_KEY")}
	if err := config.SetSees(env("GATEPOST_MODEL_SEES")); err != nil {
		return nil, fmt.Errorf("GATEPOST_MODEL_SEES: %w", err)
	}
	m, err := New(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("GATEPOST_MODEL_URL, GATEPOST_MODEL and GATEPOST_MODEL_KEY: %w", err)
	}
	return m, nil
}
