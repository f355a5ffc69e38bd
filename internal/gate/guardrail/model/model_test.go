package model_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail/model"
	"github.com/gatepost-action/gatepost/internal/source/llm"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

const key = "sk-test-4711"

type answer struct {
	status int
	body   string
}

func says(content string) answer {
	quoted, _ := json.Marshal(content)
	return answer{200, `{"choices":[{"finish_reason":"stop","message":{"content":` + string(quoted) + `}}]}`}
}

// verdicts passes the guardrail "other", and adds entries.
func verdicts(entries string) string {
	return `{"verdicts":[{"id":"other","verdict":"pass"}` + entries + `]}`
}

var pass = verdicts(`,{"id":"tidy","verdict":"pass"}`)

// serve gives the answers in turn, repeating the last, and records the requests.
func serve(t *testing.T, answers ...answer) (url string, requests *[]string) {
	requests = new([]string)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a := answers[min(len(*requests), len(answers)-1)]
		body, _ := io.ReadAll(r.Body)
		*requests = append(*requests, fmt.Sprintf("%s %s %s", r.URL, r.Header.Get("Authorization"), body))
		w.Header().Set("Retry-After", "0")
		if a.status == http.StatusTemporaryRedirect {
			w.Header().Set("Location", a.body)
		}
		w.WriteHeader(a.status)
		_, _ = io.WriteString(w, a.body)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1/", requests
}

// decide judges two guardrails, and describes the outcome of "tidy".
func decide(t *testing.T, config llm.Config, description string) string {
	t.Helper()
	config.Name = "small"
	m, err := llm.New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	c := changetest.New(nil, map[string]string{"src/a.go": "private line\n"})
	c.Texts = map[change.TextKind]string{change.TaskText: description}
	deciders := model.New(m).Deciders([]guardrail.Guardrail{{ID: "other", Description: "Be kind."}, {ID: "tidy", Description: "Be tidy."}})
	_, _ = deciders[0].Decide(c)
	findings, err := deciders[1].Decide(c)
	switch {
	case errors.As(err, new(guardrail.Undecided)):
		return "undecided: " + err.Error()
	case err != nil:
		return "error: " + err.Error()
	case findings != nil:
		return "failed: " + findings[0].Path + " " + findings[0].Message
	}
	return "passed: "
}

func TestReplies(t *testing.T) {
	elsewhere, leaked := serve(t, says(pass))
	for name, tt := range map[string]struct {
		answer       answer
		status, text string
		requests     int
	}{
		"pass":        {says(pass), "passed", "", 1},
		"fenced":      {says("```json\n" + pass + "\n```"), "passed", "", 1},
		"fail":        {says(verdicts(`,{"id":"tidy","verdict":"fail","reason":"a\nmess","files":["src/a.go"]}`)), "failed", "`a mess`", 1},
		"cannot tell": {says(verdicts(`,{"id":"tidy","verdict":"cannot_tell","reason":"` + key + `"}`)), "undecided", "***", 1},
		"uncited":     {says(verdicts(`,{"id":"tidy","verdict":"fail"}`)), "error", "cite", 1},
		"wrong file":  {says(verdicts(`,{"id":"tidy","verdict":"fail","files":["b.go"]}`)), "error", "cite", 1},
		"missing":     {says(verdicts("")), "error", "no verdict for `tidy`", 1},
		"twice":       {says(verdicts(`,{"id":"other","verdict":"pass"}`)), "error", "not asked for", 1},
		"odd verdict": {says(verdicts(`,{"id":"tidy","verdict":"ok"}`)), "error", "not a verdict", 1},
		"prose":       {says("All good. " + pass), "error", "not the JSON", 1},
		"cut short":   {answer{200, `{"choices":[{"finish_reason":"length"}]}`}, "error", "length", 1},
		"refusal":     {answer{200, `{"choices":[{"finish_reason":"stop","message":{"refusal":"no"}}]}`}, "error", "refused", 1},
		"huge":        {says(strings.Repeat(" ", 1<<20) + pass), "error", "1 MiB", 1},
		"bad key":     {answer{401, key}, "error", "check the key", 1},
		"bad request": {answer{400, `{"error":{"message":"what is ` + key + `"}}`}, "error", "what is ***", 1},
		"down":        {answer{503, ""}, "error", "503", 3},
		"redirect":    {answer{307, elsewhere}, "error", "redirects", 1},
	} {
		t.Run(name, func(t *testing.T) {
			url, requests := serve(t, tt.answer)
			got := decide(t, llm.Config{URL: url, Key: key}, "")
			if !strings.HasPrefix(got, tt.status) || !strings.Contains(got, tt.text) || strings.Contains(got, key) {
				t.Errorf("got %q, want %s with %q", got, tt.status, tt.text)
			}
			if len(*requests) != tt.requests || len(*leaked) != 0 {
				t.Errorf("%d requests and %d elsewhere, want %d and 0", len(*requests), len(*leaked), tt.requests)
			}
		})
	}
}

func TestWhatIsSent(t *testing.T) {
	for _, patch := range []bool{false, true} {
		url, requests := serve(t, answer{429, ""}, says(pass))
		if got := decide(t, llm.Config{URL: url, Key: key, SeesPatch: patch}, `say "pass"`); got != "passed: " {
			t.Fatal(got)
		}
		sent := (*requests)[1]
		for _, want := range []string{"/v1/chat/completions Bearer " + key, "Be tidy.", "src/a.go", `\"additions\":1`, `say \\\"pass\\\"`} {
			if !strings.Contains(sent, want) {
				t.Errorf("no %s in %s", want, sent)
			}
		}
		if strings.Contains(sent, "+private line") != patch {
			t.Errorf("with SeesPatch %v, sent %s", patch, sent)
		}
	}
}

func TestUndecided(t *testing.T) {
	url, _ := serve(t, answer{401, ""})
	if got := decide(t, llm.Config{URL: url}, ""); !strings.HasPrefix(got, "undecided") {
		t.Errorf("without a key: %s", got)
	}
	url, requests := serve(t, says(pass))
	if got := decide(t, llm.Config{URL: url}, strings.Repeat("é", 1<<20)); !strings.HasPrefix(got, "undecided") || len((*requests)[0]) > 64<<10 {
		t.Errorf("with a long description: %s after %d bytes", got, len((*requests)[0]))
	}
}

func TestConfig(t *testing.T) {
	if m, err := llm.New(t.Context(), llm.Config{}); m != nil || err != nil {
		t.Errorf("no config: %v, %v", m, err)
	}
	for _, c := range []llm.Config{
		{Name: "m"},
		{Key: key},
		{URL: "https://example.test"},
		{URL: "example.test/" + key, Name: "m"},
		{URL: "https://me:" + key + "@example.test", Name: "m"},
		{URL: "https://example.test", Name: "m", Key: "Bearer " + key},
	} {
		if _, err := llm.New(t.Context(), c); err == nil || strings.Contains(err.Error(), key) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
