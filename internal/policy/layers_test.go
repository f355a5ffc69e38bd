package policy_test

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/policy"
	"github.com/gatepost-action/gatepost/internal/testutil/changetest"
)

// neighbours maps the name of a repository to its policy, and REPOSITORY/PATH to another file. A key with @REF comes first.
type neighbours map[string]string

func (n neighbours) ReadFile(repository, ref, path string, _ int64) ([]byte, bool, error) {
	name := strings.TrimSuffix(repository+"/"+path, "/"+policy.DefaultFile)
	for _, key := range []string{name + "@" + ref, name} {
		if content, ok := n[key]; ok {
			return []byte(content), false, nil
		}
	}
	return nil, false, fs.ErrNotExist
}

func TestABadParentIsAnErrorThatNamesIt(t *testing.T) {
	deep := neighbours{"org/a": "extends: org/n0"}
	for i := range 6 {
		deep[fmt.Sprint("org/n", i)] = fmt.Sprint("extends: org/n", i+1)
	}
	for want, remote := range map[string]neighbours{
		"does not exist": {},
		"is empty":       {"org/a": "\n"},
		"different ways": {"org/a": "extends: [org/b, org/c]", "org/b": "{locked: [spec], spec: {except: a/}}", "org/c": "locked: [spec]"},
		"cycle":          {"org/a": "extends: org/b", "org/b": "extends: ORG/a"},
		"gatepost.yml:2": {"org/a": "version: 1\nwaiver: false"},
		"is locked, but": {"org/a": "locked: [nothing]"},
		"or its parents": {"org/a": "{locked: [amended], execute: {guardrails: [{id: amended, severity: error}]}}"},
		"its script":     {"org/a": "execute: {guardrails: [{id: s, script: s.star}]}"},
		"5 levels":       deep,
	} {
		files := map[string]string{policy.DefaultFile: "extends: org/a"}
		c := changetest.New(files, files)
		_, _, err := policy.Parents{Remote: remote}.Resolve(c, c.Base, "")
		if !errors.As(err, new(*policy.ParentError)) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "org/") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNobodyApprovesTheirOwnWayPastAnUnreadableParent(t *testing.T) {
	c := changetest.New(
		change.MemoryTree{policy.DefaultFile: "extends: org/a\nself_approval: true"}, change.MemoryTree{policy.DefaultFile: "version: 1"})
	if p, _, err := (policy.Parents{Remote: neighbours{}}).Resolve(c, c.Base, ""); err != nil || p.SelfApproval {
		t.Errorf("got %+v, %v; want a policy without self-approval", p, err)
	}
}

func TestANameCannotBeAnOptionOrLeaveItsRepository(t *testing.T) {
	for _, name := range []string{
		"org", "-o/a", "org/-a", "org/a@-x", "org/a@", "org/..", "org/./x", "../a", "./../a", "./", "/etc/a", "org/a/../b", "org/a@x:y",
		"org/a@../b", "org/a?x", "org/a@x y", "https://example.com/a",
	} {
		if err := new(policy.Parents).Impose(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}
