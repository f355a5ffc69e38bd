package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail/model"
	"github.com/gatepost-action/gatepost/internal/source/llm"
)

// modelFromEnv returns the model that the environment configures, or nil.
func modelFromEnv(ctx context.Context) (guardrail.Model, error) {
	env := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	config := llm.Config{URL: env("GATEPOST_MODEL_URL"), Name: env("GATEPOST_MODEL"), Key: env("GATEPOST_MODEL_KEY")}
	if err := config.SetSees(env("GATEPOST_MODEL_SEES")); err != nil {
		return nil, fmt.Errorf("GATEPOST_MODEL_SEES: %w", err)
	}
	m, err := llm.New(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("GATEPOST_MODEL_URL, GATEPOST_MODEL and GATEPOST_MODEL_KEY: %w", err)
	}
	return model.New(m), nil
}
