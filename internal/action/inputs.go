package action

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gatepost-action/gatepost/internal/action/publish"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/report"
	"github.com/gatepost-action/gatepost/internal/source/llm"
)

// inputs are the step's settings.
type inputs struct {
	token       string
	policyToken string
	config      string
	parents     policy.Parents
	checkName   string
	comment     publish.CommentMode
	failOn      failOn
	timeout     time.Duration
	reportFile  string
	sarifFile   string
	model       llm.Config
}

// An input is an entry of action.yml. An empty value takes the fallback.
type input struct {
	id, fallback string
	set          func(value string) error
}

func (in *inputs) table() []input {
	return []input{
		{"github-token", "", in.setToken},
		{"policy-token", "", verbatim(&in.policyToken)},
		{"parent-policy", "", in.parents.Impose},
		{"config", policy.DefaultFile, in.setConfig},
		{"check-name", "Gatepost report", in.setCheckName},
		{"comment", string(publish.Always), oneOf(&in.comment, publish.Always, publish.OnFindings, publish.Never)},
		{"fail-on", string(failOnError), oneOf(&in.failOn, failOnError, failOnWarning, failNever)},
		{"timeout", "5m", in.setTimeout},
		{"report-file", "", verbatim(&in.reportFile)},
		{"sarif-file", "", verbatim(&in.sarifFile)},
		{"model-url", "", verbatim(&in.model.URL)},
		{"model", "", verbatim(&in.model.Name)},
		{"model-key", "", verbatim(&in.model.Key)},
		{"model-sees", "stat", in.model.SetSees},
	}
}

// readInputs reports every bad input at once. Each is left at its default, so
// that the failure can still be published.
func readInputs(get func(id string) string) (inputs, error) {
	var in inputs
	var errs []error
	for _, i := range in.table() {
		err := i.set(i.fallback)
		if value := get(i.id); value != "" {
			err = i.set(value)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("input %s: %w", report.Code(i.id), err))
		}
	}
	return in, errors.Join(errs...)
}

func (in *inputs) setToken(value string) error {
	switch {
	case value == "":
		return errors.New("the token is empty; leave the input out to use the job's own token")
	case strings.ContainsFunc(value, unicode.IsSpace):
		return errors.New("the token holds white space; pass the token alone")
	}
	in.token = value
	return nil
}

func (in *inputs) setConfig(value string) error {
	name := path.Clean(value)
	if name == "." || !fs.ValidPath(name) {
		return fmt.Errorf("%q is not a file in the repository; give a path from its root, such as %s", value, policy.DefaultFile)
	}
	in.config = name
	return nil
}

func (in *inputs) setCheckName(value string) error {
	const maxBytes = 255
	if len(value) > maxBytes || strings.ContainsFunc(value, unicode.IsControl) {
		return fmt.Errorf("the name must be one line of at most %d bytes", maxBytes)
	}
	in.checkName = value
	return nil
}

func (in *inputs) setTimeout(value string) error {
	timeout, err := time.ParseDuration(value)
	if err != nil || timeout <= 0 {
		return fmt.Errorf("%q is not a length of time; use one such as 90s or 5m", value)
	}
	in.timeout = timeout
	return nil
}

func verbatim(field *string) func(string) error {
	return func(value string) error {
		*field = value
		return nil
	}
}

func oneOf[T ~string](field *T, choices ...T) func(string) error {
	return func(value string) error {
		if choice := T(strings.ToLower(value)); slices.Contains(choices, choice) {
			*field = choice
			return nil
		}
		var names []string
		for _, choice := range choices {
			names = append(names, string(choice))
		}
		return fmt.Errorf("%q is not allowed; use %s", value, report.Join(names, "or"))
	}
}
