package change

import "strings"

// A Context is what people and tools say about a change.
type Context struct {
	// Texts holds the texts that exist in this run. An empty body is present; a push has no texts.
	Texts  map[TextKind]string
	Author string // the pull request's, as a login

	// These cost a request or a process, and are nil where they do not apply.
	Branch  func() string // the head's; nil for a fork, whose owner can choose any name
	Labels  func() ([]Label, error)
	Commits func() ([]Commit, error) // oldest first
	// Conversation is nil unless the change is a pull request.
	Conversation Conversation
	// Reviews is nil unless the change is a pull request.
	Reviews Reviews

	// Tasks come from the plan that predicts the change, or that the change carries out.
	Tasks []Task
	// NoMessageYet marks a commit that is being made and has no message yet.
	NoMessageYet bool
	// Predicted marks a change that a plan declares and nobody has made yet.
	Predicted bool
}

// Describe fills in what a pull request would provide. The description may be nil; its first line is also the title.
// The labels count as applied by someone other than the author.
func (c *Context) Describe(description *string, labels []string) {
	if description != nil {
		title, _, _ := strings.Cut(*description, "\n")
		c.Texts = map[TextKind]string{TaskText: *description, TitleText: title, BodyText: *description}
	}
	applied := make([]Label, len(labels))
	for i, name := range labels {
		applied[i] = Label{Name: name, AppliedBy: SecondPerson}
	}
	c.Labels = func() ([]Label, error) { return applied, nil }
}

// A TextKind is a text about a change.
type TextKind string

// TaskText is the task description: a title and body together, or a plan's tasks.
const (
	TaskText  TextKind = "task description"
	TitleText TextKind = "title"
	BodyText  TextKind = "body"
)

// A Label is a label on a pull request.
type Label struct {
	Name      string
	AppliedBy Party
}

// An Approval is a review that approves the head commit, and that its reviewer has not taken back.
type Approval struct {
	Login string
	By    Party
}

// A Party is who someone is to a pull request.
type Party int

// The parties. Whoever asked Copilot for the pull request is its author too, as is an account that no longer exists.
const (
	Author Party = iota
	SecondPerson
	Bot
)

// Counts reports whether the party's word is an approval. That of a bot never is.
func (p Party) Counts(selfApproval bool) bool {
	return p == SecondPerson || p == Author && selfApproval
}

// A Commit is one commit of a change.
type Commit struct {
	ID      string
	Message string
	Merge   bool
}

// A Task is one task of a plan.
type Task struct {
	Name string // "Task 3"
	Text string // its title and body
	Path string // of the plan, for findings; empty if it is outside the repository
	Line int
}

// An UnavailableError says why this kind of change lacks a fact, such as the lines of a predicted change.
// It is not a failure: the rule that asked is reported as not evaluated.
type UnavailableError string

func (u UnavailableError) Error() string { return string(u) }

// A Conversation is what people have written on a pull request, and who among them has write access.
type Conversation interface {
	// Comments returns them oldest first.
	Comments() ([]Comment, error)
	CanWrite(login string) (bool, error)
	// IsAuthor reports whether someone opened the pull request, or asked Copilot to.
	IsAuthor(login string) (bool, error)
}

// Reviews are who approved a pull request, and what standing they have.
type Reviews interface {
	Approvals() ([]Approval, error)
	CanWrite(login string) (bool, error)
	// InTeam reports whether someone is an active member of an organisation's team. A team that cannot be read is an error.
	InTeam(org, team, login string) (bool, error)
}

// A Comment is a comment on a pull request.
type Comment struct {
	Login, Body string
	Bot         bool
	// Edited comments do not count: anyone with write access can edit anyone's.
	Edited bool
}
