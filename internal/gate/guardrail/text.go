package guardrail

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Text fails when what is said about a change does not match, or does.
type Text struct {
	// In is the text to read. The default is the task description.
	In           TextSource     `yaml:"in,omitempty"`
	MustMatch    *change.Regexp `yaml:"must_match,omitempty"`
	MustNotMatch *change.Regexp `yaml:"must_not_match,omitempty"`
}

// A TextSource is title, body or commits.
type TextSource string

const inCommits TextSource = "commits"

// UnmarshalText reads a source from a policy.
func (s *TextSource) UnmarshalText(text []byte) error {
	switch *s = TextSource(strings.ToLower(string(text))); *s {
	case TextSource(change.TitleText), TextSource(change.BodyText), inCommits:
		return nil
	default:
		return fmt.Errorf(`"in" is title, body or commits, not %q`, text)
	}
}

// Validate refuses a check that could never fail.
func (t *Text) Validate() error {
	if t.MustMatch == nil && t.MustNotMatch == nil {
		return errors.New(`it checks nothing; set "must_match" or "must_not_match"`)
	}
	return nil
}

func (t *Text) kind() change.TextKind { return cmp.Or(change.TextKind(t.In), change.TaskText) }

// Reading implements [Decider].
func (t *Text) Reading() string {
	subject := "the " + string(t.kind())
	if t.In == inCommits {
		subject = "each commit message"
	}
	var demands []string
	if t.MustMatch != nil {
		demands = append(demands, "must match "+report.Code(t.MustMatch.String()))
	}
	if t.MustNotMatch != nil {
		demands = append(demands, "must not match "+report.Code(t.MustNotMatch.String()))
	}
	return subject + " " + report.Join(demands, "and")
}

// Decide implements [Decider].
func (t *Text) Decide(c *change.Change) ([]report.Finding, error) {
	if t.In == inCommits {
		return t.eachCommit(c)
	}
	text, ok := c.Texts[t.kind()]
	if !ok {
		return nil, change.UnavailableError("this run has no " + t.kind())
	}
	subject := "the " + string(t.kind())
	return t.match(text, subject, "edit "+subject), nil
}

func (t *Text) eachCommit(c *change.Change) ([]report.Finding, error) {
	var commits []change.Commit
	var err error
	if c.Commits != nil {
		commits, err = c.Commits()
	}
	if len(commits) == 0 && err == nil {
		return nil, change.UnavailableError("this change has no commits yet")
	}
	var findings []report.Finding
	for _, commit := range commits {
		if !commit.Merge { // git and GitHub write those messages
			findings = append(findings, t.match(commit.Message, fmt.Sprintf("the message of commit `%.7s`", commit.ID), "reword the commit")...)
		}
	}
	return findings, err
}

func (t *Text) match(text, subject, hint string) []report.Finding {
	var findings []report.Finding
	if t.MustMatch != nil && !t.MustMatch.MatchString(text) {
		findings = append(findings, report.Finding{Message: subject + " does not match " + report.Code(t.MustMatch.String()), Hint: hint})
	}
	if t.MustNotMatch != nil && t.MustNotMatch.MatchString(text) {
		findings = append(findings, report.Finding{Message: subject + " matches " + report.Code(t.MustNotMatch.String()) + ", which is not allowed", Hint: hint})
	}
	return findings
}
