package runner

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestLog(t *testing.T) {
	tests := map[string]struct {
		write func(*Step)
		want  string
	}{
		"plain text":       {func(s *Step) { s.Log("std::vector\r\nnext") }, "std::vector\nnext\n"},
		"indented command": {func(s *Step) { s.Log("a\n \u00a0::error::b\n") }, "a\n \u00a0: :error::b\n"},
		"after a lone CR":  {func(s *Step) { s.Log("a\r::error::b") }, `a\r::error::b` + "\n"},
		"legacy command":   {func(s *Step) { s.Log("a ###[error]b") }, "a ### [error]b\n"},
		"mask":             {func(s *Step) { s.Mask("a\nb"); s.Mask("") }, "::add-mask::a%0Ab\n"},
		"bare annotation":  {func(s *Step) { s.Annotate(Annotation{Level: Warning, Message: "m"}) }, "::warning::m\n"},
		"escaped annotation": {
			func(s *Step) {
				s.Annotate(Annotation{Level: Error, File: "a,b:100%.md", Line: 3, Title: "t", Message: "x: 5%\r\ny"})
			},
			"::error file=a%2Cb%3A100%25.md,line=3,title=t::x: 5%25%0D%0Ay\n",
		},
	}
	for name, test := range tests {
		var log strings.Builder
		test.write(New(nil, &log))
		if got := log.String(); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestSummaryOverTheLimitIsRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "summary")
	step := New(func(string) string { return file }, io.Discard)
	if step.WriteSummary(strings.Repeat("x", MaxSummaryBytes+1)) == nil {
		t.Error("an oversized summary was accepted")
	}
	if err := step.WriteSummary("fits"); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(file); string(got) != "fits" {
		t.Errorf("summary = %.20q, want only the one that fits", got)
	}
}

func stepWith(env map[string]string) *Step {
	return New(func(name string) string { return env[name] }, io.Discard)
}

func TestEnvironment(t *testing.T) {
	step := stepWith(map[string]string{"INPUT_FAIL-ON": " never\n", "GITHUB_REPOSITORY": "a/b", "GITHUB_SERVER_URL": "https://git.example/"})
	if got := step.Input("fail-on"); got != "never" {
		t.Errorf("input = %q", got)
	}
	want := Job{Repository: "a/b", APIURL: "https://api.github.com", ServerURL: "https://git.example", Workspace: "."}
	if got := step.Job(); got != want {
		t.Errorf("job = %+v, want %+v", got, want)
	}
	if _, _, err := step.Event(); err == nil || !strings.Contains(err.Error(), "run `gatepost check`") {
		t.Errorf("with no event: %v", err)
	}
}

func TestOutputIsABlockThatItsValueCannotClose(t *testing.T) {
	file := filepath.Join(t.TempDir(), "output")
	if err := stepWith(map[string]string{"GITHUB_OUTPUT": file}).SetOutput("id", "a\nEOF\nb=c"); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(file)
	if m := regexp.MustCompile(`^id<<(\w{20,})\na\nEOF\nb=c\n(\w+)\n$`).FindStringSubmatch(string(got)); m == nil || m[1] != m[2] {
		t.Errorf("output = %q", got)
	}
}

func TestOutputWithoutAFile(t *testing.T) {
	if err := stepWith(nil).SetOutput("id", "a"); err != nil {
		t.Errorf("with the variable unset: %v", err)
	}
	err := stepWith(map[string]string{"GITHUB_OUTPUT": t.TempDir()}).SetOutput("id", "a")
	if err == nil || !strings.HasPrefix(err.Error(), "writing to GITHUB_OUTPUT: ") {
		t.Errorf("with a folder in its place: %v", err)
	}
}
