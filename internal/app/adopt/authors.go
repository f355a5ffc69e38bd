package adopt

import (
	"slices"
	"strings"

	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/source/git"
)

// botAuthor matches the name and address, in lower case, under which a bot or a coding agent commits.
var botAuthor = lazy.Regexp(`\[bot\]|[- ]bot <|^(?:bot|copilot|dependabot|renovate|github[- ]actions?|cursor agent|codex|openhands) <|` +
	`<noreply@(?:anthropic|openai)\.com>`)

func isBot(a git.Author) bool {
	return botAuthor().MatchString(strings.ToLower(a.Name + " <" + a.Email + ">"))
}

// hasOneHuman reports whether one person wrote all the commits that bots did not. A person may have several names or addresses.
func hasOneHuman(history git.FirstParentLog) bool {
	var others []git.Author
	for _, entry := range history.Entries {
		if !isBot(entry.Author) {
			others = append(others, entry.Author)
		}
	}
	if others == nil {
		return false
	}
	known := map[string]bool{strings.ToLower(others[0].Name): true}
	for before := 0; len(others) != before; {
		before = len(others)
		others = slices.DeleteFunc(others, func(a git.Author) bool {
			name, email := strings.ToLower(a.Name), strings.ToLower(a.Email)
			same := known[name] || known[email]
			if same {
				known[name], known[email] = true, true
			}
			return same
		})
	}
	return len(others) == 0
}
