package githubtest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

// Job is what the runner gives one step, and what the step leaves behind.
type Job struct {
	Env       map[string]string
	Workspace string // empty, as in a job with no checkout

	t   gittest.T
	dir string // holds the event, the outputs and the summary
}

// Job prepares a step for event. Inputs are keyed by their ids in action.yml;
// only github-token has a default.
func (s *Server) Job(event Event, inputs map[string]string) *Job {
	s.t.Helper()
	event.payload.Repository, event.payload.Sender = repository("acme"), user("author")
	payload, err := json.Marshal(event.payload)
	if err != nil {
		s.t.Fatalf("githubtest: %v", err)
	}

	j := &Job{Workspace: s.t.TempDir(), t: s.t, dir: s.t.TempDir()}
	j.Env = map[string]string{
		"GITHUB_ACTIONS":      "true",
		"GITHUB_API_URL":      s.URL,
		"GITHUB_EVENT_NAME":   event.name,
		"GITHUB_EVENT_PATH":   j.create("event.json", payload),
		"GITHUB_OUTPUT":       j.create("output", nil),
		"GITHUB_REPOSITORY":   "acme/shop",
		"GITHUB_SERVER_URL":   serverURL,
		"GITHUB_SHA":          event.SHA,
		"GITHUB_STEP_SUMMARY": j.create("summary", nil),
		"GITHUB_WORKSPACE":    j.Workspace,
		"INPUT_GITHUB-TOKEN":  Token,
	}
	for id, value := range inputs {
		j.Env["INPUT_"+strings.ToUpper(id)] = value
	}
	return j
}

// Getenv is os.Getenv for the step.
func (j *Job) Getenv(name string) string { return j.Env[name] }

// Environ is os.Environ for the step.
func (j *Job) Environ() []string {
	var environ []string
	for name, value := range j.Env {
		environ = append(environ, name+"="+value)
	}
	slices.Sort(environ)
	return environ
}

// Summary returns the step summary.
func (j *Job) Summary() string {
	j.t.Helper()
	return j.read("summary")
}

// Outputs returns the step's outputs. A file that the runner could not parse
// fails the test.
func (j *Job) Outputs() map[string]string {
	j.t.Helper()
	outputs := map[string]string{}
	lines := strings.Split(j.read("output"), "\n")
	for len(lines) > 0 {
		line := lines[0]
		lines = lines[1:]
		if line == "" {
			continue
		}
		if name, value, ok := strings.Cut(line, "="); ok && !strings.Contains(name, "<<") {
			outputs[name] = value
			continue
		}
		name, delimiter, _ := strings.Cut(line, "<<")
		end := slices.Index(lines, delimiter)
		if name == "" || delimiter == "" || end < 0 {
			j.t.Fatalf("GITHUB_OUTPUT: %q is neither an assignment nor the start of a closed block", line)
		}
		outputs[name] = strings.Join(lines[:end], "\n")
		lines = lines[end+1:]
	}
	return outputs
}

func (j *Job) create(name string, data []byte) string {
	j.t.Helper()
	path := filepath.Join(j.dir, name)
	if err := os.WriteFile(path, data, 0o644); err != nil {
		j.t.Fatalf("githubtest: %v", err)
	}
	return path
}

func (j *Job) read(name string) string {
	j.t.Helper()
	data, err := os.ReadFile(filepath.Join(j.dir, name))
	if err != nil {
		j.t.Fatalf("githubtest: %v", err)
	}
	return string(data)
}
