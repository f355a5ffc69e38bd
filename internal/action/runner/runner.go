// Package runner speaks the protocol of the GitHub Actions runner: inputs and
// the job's context come in through the environment, and outputs, the step
// summary and workflow commands go out through files and the log.
package runner

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// MaxSummaryBytes is the size above which the runner drops a whole step summary.
const MaxSummaryBytes = 1 << 20

// A Step is one run of an action.
type Step struct {
	getenv func(string) string
	log    io.Writer
}

// New returns the step that has this environment and this log.
func New(getenv func(string) string, log io.Writer) *Step {
	return &Step{getenv: getenv, log: log}
}

// Input returns the trimmed value of an input, by its id in action.yml.
func (s *Step) Input(id string) string {
	return strings.TrimSpace(s.getenv("INPUT_" + strings.ToUpper(strings.ReplaceAll(id, " ", "_"))))
}

// A Job is where a step runs.
type Job struct {
	Repository string // as owner/name
	APIURL     string
	ServerURL  string
	Workspace  string
}

// Job describes the step's job.
func (s *Step) Job() Job {
	return Job{
		Repository: s.getenv("GITHUB_REPOSITORY"),
		APIURL:     cmp.Or(s.getenv("GITHUB_API_URL"), "https://api.github.com"),
		ServerURL:  strings.TrimRight(cmp.Or(s.getenv("GITHUB_SERVER_URL"), "https://github.com"), "/"),
		Workspace:  cmp.Or(s.getenv("GITHUB_WORKSPACE"), "."),
	}
}

// Event returns the name and the JSON payload of what started the job.
func (s *Step) Event() (name string, payload []byte, err error) {
	name, file := s.getenv("GITHUB_EVENT_NAME"), s.getenv("GITHUB_EVENT_PATH")
	if name == "" || file == "" {
		return "", nil, errors.New("GITHUB_EVENT_NAME or GITHUB_EVENT_PATH is not set; outside GitHub Actions, run `gatepost check`")
	}
	if payload, err = os.ReadFile(file); err != nil {
		return "", nil, fmt.Errorf("reading the event from GITHUB_EVENT_PATH: %w", err)
	}
	return name, payload, nil
}

// SetOutput hands a value to later steps.
func (s *Step) SetOutput(id, value string) error {
	delimiter := rand.Text() // unguessable, so no value can close its own block
	return s.appendTo("GITHUB_OUTPUT", id+"<<"+delimiter+"\n"+value+"\n"+delimiter+"\n")
}

// WriteSummary shows Markdown on the run's page. It refuses more than
// [MaxSummaryBytes], since only the caller knows where a cut is safe.
func (s *Step) WriteSummary(markdown string) error {
	if len(markdown) > MaxSummaryBytes {
		return fmt.Errorf("the step summary has %d bytes, over the limit of %d", len(markdown), MaxSummaryBytes)
	}
	return s.appendTo("GITHUB_STEP_SUMMARY", markdown)
}

// appendTo adds to the file that a variable names. If the variable is not set, it does nothing.
func (s *Step) appendTo(variable, text string) error {
	name := s.getenv(variable)
	if name == "" {
		return nil
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err == nil {
		_, err = f.WriteString(text)
		err = errors.Join(err, f.Close())
	}
	if err != nil {
		return fmt.Errorf("writing to %s: %w", variable, err)
	}
	return nil
}
