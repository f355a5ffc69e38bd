package llm_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/source/llm"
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

func ask(ctx context.Context, t *testing.T, url, key string) (string, error) {
	t.Helper()
	m, err := llm.New(ctx, llm.Config{URL: url, Name: "small", Key: key})
	if err != nil {
		t.Fatal(err)
	}
	return m.Ask("Judge.", "This?", `{"type":"json_object"}`)
}

func TestRequestIsRepeatedWhileTheServerIsBusy(t *testing.T) {
	const want = "/v1/chat/completions Bearer " + key + ` {"model":"small","messages":[{"role":"system","content":"Judge."},` +
		`{"role":"user","content":"This?"}],"response_format":{"type":"json_object"}}`
	for _, suffix := range []string{"", "chat/completions"} {
		url, requests := serve(t, answer{429, ""}, says("Yes."))
		if got, err := ask(t.Context(), t, url+suffix, key); got != "Yes." || err != nil || !slices.Equal(*requests, []string{want, want}) {
			t.Errorf("got %q, %v after %q", got, err, *requests)
		}
	}
}

func TestFailures(t *testing.T) {
	elsewhere, redirected := serve(t, says("Yes."))
	for name, tt := range map[string]struct {
		answer   answer
		want     string
		requests int
	}{
		"cut short":   {answer{200, `{"choices":[{"finish_reason":"length"}]}`}, "ended early with `length`", 1},
		"refusal":     {answer{200, `{"choices":[{"finish_reason":"stop","message":{"refusal":"no"}}]}`}, "refused with `no`", 1},
		"not JSON":    {answer{200, "<html>"}, "not one chat completion", 1},
		"huge":        {says(strings.Repeat(" ", 1<<20)), "1 MiB", 1},
		"bad key":     {answer{401, key}, "check the key", 1},
		"bad request": {answer{400, `{"error":{"message":"what is ` + key + `"}}`}, "what is ***", 1},
		"down":        {answer{503, ""}, "status 503", 3},
		"redirect":    {answer{307, elsewhere}, "redirects", 1},
	} {
		t.Run(name, func(t *testing.T) {
			url, requests := serve(t, tt.answer)
			_, err := ask(t.Context(), t, url, key)
			if got := fmt.Sprint(err); !strings.Contains(got, tt.want) || strings.Contains(got, key) {
				t.Errorf("got %q, want %q and no key", got, tt.want)
			}
			if len(*requests) != tt.requests || len(*redirected) != 0 {
				t.Errorf("%d requests and %d elsewhere, want %d and 0", len(*requests), len(*redirected), tt.requests)
			}
		})
	}
}

func TestAMissingKeyLeavesGuardrailsUndecided(t *testing.T) {
	url, _ := serve(t, answer{401, ""})
	if _, err := ask(t.Context(), t, url, ""); !errors.As(err, new(guardrail.UndecidedError)) {
		t.Errorf("got %v", err)
	}
}

func TestCancellationDoesNotRepeatTheURL(t *testing.T) {
	url, _ := serve(t, says("Yes."))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	const want = "the model's endpoint did not answer: `context canceled`; check its URL, or run again"
	if _, err := ask(ctx, t, url, key); fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

func TestQuote(t *testing.T) {
	m, err := llm.New(t.Context(), llm.Config{URL: "https://example.test", Name: "m", Key: key})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"":                             "no text",
		"a\n  b " + key:                "`a b ***`",
		"a" + strings.Repeat("é", 300): "`a" + strings.Repeat("é", 199) + "…`",
	} {
		if got := m.Quote(text); got != want {
			t.Errorf("Quote(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestFromEnv(t *testing.T) {
	t.Setenv("GATEPOST_MODEL_URL", " https://example.test\n")
	t.Setenv("GATEPOST_MODEL_KEY", "")
	for _, tt := range []struct{ name, sees, want string }{
		{"m", "", "false"},
		{"m", "Patch", "true"},
		{"m", "all", `GATEPOST_MODEL_SEES: "all" is not allowed`},
		{"", "stat", "has a URL but no name"},
	} {
		t.Setenv("GATEPOST_MODEL", tt.name)
		t.Setenv("GATEPOST_MODEL_SEES", tt.sees)
		m, err := llm.FromEnv(t.Context())
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(m.SeesPatch())
		}
		if !strings.Contains(got, tt.want) {
			t.Errorf("%+v: got %s", tt, got)
		}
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

func TestWhatAServerDidNotReadIsUndecided(t *testing.T) {
	counted := func(tokens int) answer {
		return answer{200, fmt.Sprintf(`{"choices":[{"finish_reason":"stop","message":{}}],"usage":{"prompt_tokens":%d}}`, tokens)}
	}
	for _, tc := range []struct {
		answer answer
		want   string
	}{
		{counted(5000), ""},
		{counted(2500), "only a part"},
		{counted(4096), "only a part"},
		{answer{400, `{"error":{"message":"too big","code":"context_length_exceeded"}}`}, "too long"},
		{answer{400, `[{"error":{"message":"Missing Authorization header."}}]`}, "wants a key"},
	} {
		url, _ := serve(t, tc.answer)
		m, _ := llm.New(t.Context(), llm.Config{URL: url, Name: "small"})
		_, err := m.Ask("", strings.Repeat("word ", 5000), "{}")
		if why, _ := errors.AsType[guardrail.UndecidedError](err); (err == nil) != (tc.want == "") || !strings.Contains(string(why), tc.want) {
			t.Errorf("%v: got %v, want %q", tc.answer, err, tc.want)
		}
	}
}
