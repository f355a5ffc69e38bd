package github

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseEvent(t *testing.T) {
	pull := func(author string, headRepo int) string {
		return fmt.Sprintf(`{"pull_request": {"number": 7, "user": {"login": %q},
			"head": {"sha": "abc", "repo": {"id": %d}}, "base": {"ref": "main", "repo": {"id": 1}}}}`, author, headRepo)
	}
	push := func(sender, ref, before, after string) string {
		return fmt.Sprintf(`{"sender": {"login": %q}, "ref": %q, "before": %q, "after": %q, "repository": {"default_branch": "main"}}`,
			sender, ref, before, after)
	}
	const queue = `{"merge_group": {"head_sha": "abc", "base_ref": "refs/heads/main", "head_ref": "refs/heads/q/main/pr-12-def"}}`
	writable := Event{Pull: 7, Head: "abc", BaseRef: "main"}
	readOnly := Event{Pull: 7, Head: "abc", BaseRef: "main", UsuallyReadOnly: true}
	tests := []struct {
		name, payload string
		want          Event
	}{
		{"pull_request", pull("dana", 1), writable},
		{"pull_request", pull("dana", 2), readOnly},
		{"pull_request_review", pull("dana", 2), readOnly},
		{"pull_request_target", pull("dana", 2), writable},
		{"pull_request_target", pull("dependabot[bot]", 1), readOnly},
		{"merge_group", queue, Event{Kind: QueueEvent, Pull: 12, Head: "abc", BaseRef: "main"}},
		{"push", push("dana", "refs/heads/x", "old", "new"), Event{Kind: PushEvent, Head: "new", BaseRef: "main", Ref: "x", Before: "old"}},
		{
			"push", push("dependabot[bot]", "refs/heads/x", "000", "new"),
			Event{Kind: PushEvent, Head: "new", BaseRef: "main", Ref: "x", UsuallyReadOnly: true},
		},
		{"push", push("dana", "refs/tags/v1", "old", "tag"), Event{Kind: TagEvent, Head: "job", BaseRef: "main", Ref: "v1"}},
		{"push", push("dana", "refs/heads/x", "old", "000"), Event{Kind: DeleteEvent, Ref: "x"}},
	}
	for _, test := range tests {
		if got, err := ParseEvent(test.name, []byte(test.payload), "job"); got != test.want || err != nil {
			t.Errorf("%s %s\ngot  %+v, %v\nwant %+v", test.name, test.payload, got, err, test.want)
		}
	}
}

func TestParseEventRefuses(t *testing.T) {
	tests := []struct{ name, payload, want string }{
		{"schedule", "{}", "is not supported; run the workflow on `pull_request`, "},
		{"push", "{", "is not valid"},
		{"push", "{}", "lacks the ref"},
		{"pull_request", "{}", "lacks the pull request's number"},
		{"merge_group", "{}", "lacks the group's head"},
		{"merge_group", `{"merge_group": {"head_sha": "a", "base_ref": "main", "head_ref": "pr-0-a"}}`, "pr-NUMBER-SHA, so the queued"},
	}
	for _, test := range tests {
		if _, err := ParseEvent(test.name, []byte(test.payload), ""); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s %s: got %v, want %q", test.name, test.payload, err, test.want)
		}
	}
}
