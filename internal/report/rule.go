package report

import (
	"fmt"
	"strings"
	"unicode"
)

// A Rule describes a built-in rule.
type Rule struct {
	ID       string
	Doc      string
	Severity Severity // unless the policy says otherwise
}

// IDs returns the ids of rules.
func IDs(rules []Rule) []string {
	ids := make([]string, len(rules))
	for i, rule := range rules {
		ids[i] = rule.ID
	}
	return ids
}

// ValidateRuleID refuses an id that could not stand as one word in a command.
func ValidateRuleID(id string) error {
	const maxLength = 100
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	if id == "" || len(id) > maxLength || strings.ContainsFunc(id, odd) {
		return fmt.Errorf(`%q is not an id; use up to %d letters, digits, "-", "_" and "."`, id, maxLength)
	}
	return nil
}
