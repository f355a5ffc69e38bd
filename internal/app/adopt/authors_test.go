package adopt

import (
	"testing"

	"github.com/gatepost-action/gatepost/internal/source/git"
)

func TestHasOneHuman(t *testing.T) {
	owner, agent := git.Author{Name: "Owner", Email: "owner@example.com"}, git.Author{Name: "Copilot", Email: "1+Copilot@example.com"}
	for name, tc := range map[string]struct {
		authors []git.Author
		want    bool
	}{
		"no commits":       {nil, false},
		"only a bot":       {[]git.Author{agent}, false},
		"one and bots":     {[]git.Author{agent, owner, {Name: "dependabot[bot]"}, owner}, true},
		"two":              {[]git.Author{owner, {Name: "Talbot", Email: "other@example.com"}}, false},
		"one by two names": {[]git.Author{owner, {Name: "me", Email: "home@example.com"}, {Name: "me", Email: "Owner@example.com"}}, true},
	} {
		var history git.FirstParentLog
		for _, author := range tc.authors {
			history.Entries = append(history.Entries, git.LogEntry{Author: author})
		}
		if got := hasOneHuman(history); got != tc.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
