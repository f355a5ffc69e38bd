package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail/model"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

const (
	timeout      = 2 * time.Minute // of all attempts together
	maxAttempts  = 3
	maxWait      = 30 * time.Second
	maxRedirects = 3
	maxReply     = 1 << 20
	maxQuote     = 400
)

// An endpoint is a client of the chat completions API. It has an HTTP client of its own, so that no other
// credential is sent with a request.
type endpoint struct {
	ctx    context.Context
	config Config // with the full URL of the API call
	client *http.Client
}

func newEndpoint(ctx context.Context, base *url.URL, c Config) *endpoint {
	if !strings.HasSuffix(base.Path, "/chat/completions") {
		base = base.JoinPath("chat", "completions")
	}
	sameHost := func(next *http.Request, via []*http.Request) error {
		if next.URL.Scheme != base.Scheme || next.URL.Host != base.Host || len(via) > maxRedirects {
			return http.ErrUseLastResponse
		}
		return nil
	}
	c.URL = base.String()
	return &endpoint{ctx: ctx, config: c, client: &http.Client{CheckRedirect: sameHost}}
}

type request struct {
	Model          string          `json:"model"`
	Messages       []message       `json:"messages"`
	ResponseFormat json.RawMessage `json:"response_format"`
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
	Refusal string `json:"refusal,omitempty"`
}

type response struct {
	status     int
	retryAfter string
	body       []byte
}

func (e *endpoint) SeesPatch() bool { return e.config.SeesPatch }

func (e *endpoint) Ask(instructions, question, responseFormat string) (string, error) {
	messages := []message{{Role: "system", Content: instructions}, {Role: "user", Content: question}}
	body, err := json.Marshal(request{e.config.Name, messages, json.RawMessage(responseFormat)})
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(e.ctx, timeout)
	defer cancel()
	r, err := e.postWithRetries(ctx, body)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // without the URL, which may hold a secret
	}
	if err != nil {
		return "", fmt.Errorf("the model's endpoint did not answer: %s; check its URL, or run again", e.Quote(err.Error()))
	}
	if r.status != http.StatusOK {
		return "", e.statusError(r)
	}
	if wasCut(instructions+question, r.body) {
		return "", guardrail.UndecidedError("the model's server read only a part of the prompt; " + tooLongRemedy)
	}
	content, err := e.content(r.body)
	if err != nil {
		return "", model.BadReply(err)
	}
	return content, nil
}

const tooLongRemedy = "give the model a larger context, or split the change"

// wasCut reports whether a server counted too few tokens for a prompt. Some drop what does not fit their context, and
// answer as if nothing had happened.
func wasCut(prompt string, reply []byte) bool {
	var counts struct {
		Usage struct {
			Prompt int `json:"prompt_tokens"`
		}
	}
	if json.Unmarshal(reply, &counts) != nil || counts.Usage.Prompt <= 0 {
		return false
	}
	// A token is three or four visible bytes, and on average never six. A count that is just a usual size of context
	// gives a cut away sooner.
	const smallestContext, slack = 2048, 8
	tokens, visible := counts.Usage.Prompt, len(strings.Join(strings.Fields(prompt), ""))
	fillsContext := tokens+slack >= smallestContext && bits.Len(uint(tokens+slack)) > bits.Len(uint(tokens-1))
	return visible > 6*tokens || fillsContext && visible > 3*tokens
}

func (e *endpoint) postWithRetries(ctx context.Context, body []byte) (response, error) {
	for attempt := 1; ; attempt++ {
		r, err := e.post(ctx, body)
		busy := r.status == http.StatusTooManyRequests || r.status >= http.StatusInternalServerError
		if err != nil || !busy || attempt == maxAttempts {
			return r, err
		}
		wait := time.Duration(attempt) * time.Second
		if seconds, err := strconv.ParseUint(r.retryAfter, 10, 16); err == nil {
			wait = min(time.Duration(seconds)*time.Second, maxWait)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return r, ctx.Err()
		}
	}
}

func (e *endpoint) post(ctx context.Context, body []byte) (response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, e.config.URL, bytes.NewReader(body))
	if err != nil {
		return response{}, err
	}
	req.Header.Set("Content-Type", "application/json")
	if e.config.Key != "" {
		req.Header.Set("Authorization", "Bearer "+e.config.Key)
	}
	resp, err := e.client.Do(req)
	if err != nil {
		return response{}, err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxReply+1))
	return response{resp.StatusCode, resp.Header.Get("Retry-After"), data}, err
}

var (
	aboutKey    = lazy.Regexp(`(?i)authorization|api[ _-]?key`)
	aboutLength = lazy.Regexp(`(?i)context[ _](?:length|size|window)|prompt is too long|exceeds the maximum number of tokens`)
)

func (e *endpoint) statusError(r response) error {
	var failure struct{ Error struct{ Message string } }
	// Gemini puts its error in a list.
	_ = json.Unmarshal(bytes.Trim(r.body, "[] \r\n"), &failure)
	isRefusal := r.status/100 == 4
	denied := r.status == http.StatusUnauthorized || r.status == http.StatusForbidden ||
		r.status == http.StatusBadRequest && aboutKey().MatchString(failure.Error.Message)
	switch {
	case denied && e.config.Key == "":
		return guardrail.UndecidedError("the model's endpoint wants a key and none was given, as on a pull request from a fork")
	case denied:
		// The body is left out: servers repeat a part of the key in it.
		return fmt.Errorf("the model's endpoint refused the key with status %d; check the key", r.status)
	case r.status == http.StatusRequestEntityTooLarge || isRefusal && aboutLength().Match(r.body):
		return guardrail.UndecidedError("the change is too long for the model; " + tooLongRemedy)
	case r.status/100 == 3:
		return errors.New("the model's endpoint redirects elsewhere, which is not followed; give its final URL")
	}
	detail := ""
	if failure.Error.Message != "" {
		detail = ": " + e.Quote(failure.Error.Message)
	}
	return fmt.Errorf("the model's endpoint answered with status %d%s; check the URL and the model's name, or run again", r.status, detail)
}

func (e *endpoint) content(body []byte) (string, error) {
	var completion struct {
		Choices []struct {
			FinishReason string  `json:"finish_reason"`
			Message      message `json:"message"`
		} `json:"choices"`
	}
	if len(body) > maxReply {
		return "", errors.New("it is over 1 MiB")
	}
	if json.Unmarshal(body, &completion) != nil || len(completion.Choices) != 1 {
		return "", errors.New("it is not one chat completion")
	}
	choice := completion.Choices[0]
	if choice.Message.Refusal != "" {
		return "", fmt.Errorf("the model refused with %s", e.Quote(choice.Message.Refusal))
	}
	if choice.FinishReason != "stop" {
		return "", fmt.Errorf("it ended early with %s", e.Quote(choice.FinishReason))
	}
	return choice.Message.Content, nil
}

// Quote makes the endpoint's words fit for a report: one short line of code, without the key.
func (e *endpoint) Quote(text string) string {
	if e.config.Key != "" {
		text = strings.ReplaceAll(text, e.config.Key, "***")
	}
	text = strings.Join(strings.Fields(text), " ")
	if text == "" {
		return "no text"
	}
	if len(text) > maxQuote {
		text = strings.ToValidUTF8(text[:maxQuote], "") + "…"
	}
	return report.Code(text)
}
