package agent

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/testutil/gittest"
)

const policyFile = ".github/gatepost.yml"

func stop(t *testing.T, s Store, repo *gittest.Repo, sessionKey string) (*Hold, error) {
	return s.Stop(t.Context(), strings.NewReader("\ufeff"+fmt.Sprintf(`{%q: "s", "cwd": %q}`, sessionKey, repo.Dir)), "")
}

func TestAnAgentIsHeldThreeTimesInARow(t *testing.T) {
	head := gittest.Files{policyFile: "version: 1\n"}
	for i := range 200 {
		head[fmt.Sprint("vendor/", i)] = fmt.Sprintln(i)
	}
	repo := gittest.New(t, gittest.Files{policyFile: "execute: {guardrails: [{id: frozen, forbid: {paths: vendor/}}]}\n"}, head)
	s, got := Store(t.TempDir()), ""
	for _, key := range []string{"session_id", "sessionId", "conversation_id", "session_id", "session_id"} {
		hold, err := stop(t, s, repo, key)
		if err != nil || hold != nil && (len(hold.Reason) > maxReason || !strings.Contains(hold.Reason, "hint: remove the file")) {
			t.Fatalf("got %+v, %v", hold, err)
		}
		got += fmt.Sprint(hold != nil, " ")
	}
	if got != "true true true false true " {
		t.Errorf("held: %s", got)
	}
}

func TestWhatHoldsNobody(t *testing.T) {
	for policy, isFault := range map[string]bool{
		"execute: {guardrails: [{id: g, severity: warning, forbid: {}}]}":               false,
		"execute: {unevaluated: fail, guardrails: [{id: g, description: Be kind.}]}":    false,
		"execute: {guardrails: [{id: g, dependencies: {manifests: requirements.txt}}]}": false,
		"execute: {guardrails: [{id: g, dependencies: {manifests: package.json}}]}":     true,
		"execute: [": true,
	} {
		repo := gittest.New(t, gittest.Files{policyFile: policy}, gittest.Files{"requirements.txt": "rich\n", "package.json": "{"})
		if hold, err := stop(t, Store(t.TempDir()), repo, "session_id"); hold != nil || (err != nil) != isFault {
			t.Errorf("%s: got %+v, %v", policy, hold, err)
		}
	}
}
