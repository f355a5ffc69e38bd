package change

import "strings"

// A Context is what people and tools say about a change.
type Context struct {
	// Texts holds those that the run has. An empty body is a text; a push has none.
	Texts  map[TextKind]string
	Author string // the pull request's, as a login

	// These cost a request or a process, and are nil where they do not apply.
	Branch  func() string // the head's; nil for a fork, whose owner can choose any name
	Labels  func() ([]Label, error)
	Commits func() ([]Commit, error) // oldest first
	// Conversation is nil unless the change is a pull request.
	Conversation Conversation

	// Tasks are those of the plan that predicts the change, or that it carries out.
	Tasks []Task
	// NoMessageYet marks a commit in the making, whose description is yet to be written.
	NoMessageYet bool
	// Predicted marks a change that a plan declares and nobody has made yet.
	Predicted bool
}

// Describe stands in for a pull request: with a description, if not nil, whose
// first line is also the title, and with labels that count.
func (c *Context) Describe(description *string, labels []string) {
	if description != nil {
		title, _, _ := strings.Cut(*description, "\n")
		c.Texts = map[TextKind]string{TaskText: *description, TitleText: title, BodyText: *description}
	}
	seconded := make([]Label, len(labels))
	for i, name := range labels {
		seconded[i] = Label{Name: name, AppliedByOther: true}
	}
	c.Labels = func() ([]Label, error) { return seconded, nil }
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
	Name string
	// AppliedByOther reports that someone other than the author applied it.
	AppliedByOther bool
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

// An UnavailableError is the error for a fact that this kind of change does not have,
// such as the lines of a predicted one. It says why, and is no failure: the rule
// that asked is not evaluated.
type UnavailableError string

func (u UnavailableError) Error() string { return string(u) }

// A Conversation is what people have written on a pull request, and who among them has write access.
type Conversation interface {
	// Comments returns them oldest first.
	Comments() ([]Comment, error)
	CanWrite(login string) (bool, error)
}

// A Comment is a comment on a pull request.
type Comment struct {
	Login, Body string
	Bot         bool
	// Edited comments do not count: anyone with write access can edit anyone's.
	Edited bool
}
