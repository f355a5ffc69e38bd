package guardrail

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/lazy"
	"github.com/gatepost-action/gatepost/internal/report"
)

// Text fails when a change's title, body or commit messages lack a required match, or have a forbidden one.
type Text struct {
	In           TextSource     `yaml:"in,omitempty"`             // The text to match. The default is the task description, or the plan.
	MustMatch    *change.Regexp `yaml:"must_match,omitempty"`     // A regular expression that the text must match.
	MustNotMatch *change.Regexp `yaml:"must_not_match,omitempty"` // A regular expression that the text must not match.
}

// A TextSource is title, body or commits.
type TextSource string

const inCommits TextSource = "commits"

// Choices lists the sources.
func (TextSource) Choices() []string {
	return []string{string(change.TitleText), string(change.BodyText), string(inCommits)}
}

// Validate refuses a check that could never fail.
func (t *Text) Validate() error {
	if t.MustMatch == nil && t.MustNotMatch == nil {
		return errors.New(`it checks nothing; set "must_match" or "must_not_match"`)
	}
	return nil
}

func (t *Text) kind() change.TextKind { return cmp.Or(change.TextKind(t.In), change.TaskText) }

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

func (t *Text) Decide(c *change.Change) ([]report.Finding, error) {
	if t.In == inCommits {
		return t.eachCommit(c)
	}
	text, ok := c.Texts[t.kind()]
	if !ok {
		return nil, change.UnavailableError("this run has no " + t.kind())
	}
	if t.kind() != change.TitleText {
		text = withoutComments(text)
	}
	subject := "the " + string(t.kind())
	return t.match(text, subject, "edit "+subject), nil
}

// codeOrComment matches code too, in which a comment shows. One that is never closed hides the rest only from the start of a line.
var codeOrComment = lazy.Regexp("(?s)```.*?```|`[^`\\n]*`|(?m:^) {0,3}<!--.*?(?:-->\\s*|$)|<!--.*?-->")

// withoutComments returns Markdown less the HTML comments, which a reader does not see.
func withoutComments(markdown string) string {
	return codeOrComment().ReplaceAllStringFunc(markdown, func(match string) string {
		if match[0] == '`' {
			return match
		}
		return ""
	})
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
		message := subject + " matches " + report.Code(t.MustNotMatch.String()) + ", which is not allowed"
		findings = append(findings, report.Finding{Message: message, Hint: hint})
	}
	return findings
}
