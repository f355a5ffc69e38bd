package change

// A Context is what people and tools say about a change.
type Context struct {
	// Texts holds those that the run has. An empty body is a text; a push has none.
	Texts  map[TextKind]string
	Author string // the pull request's, as a login
	Branch string // the head's; empty for a fork, whose owner can choose any name
	// Label reports whether a label is on the change and counts. It may be nil.
	Label func(name string) (bool, error)
	// Commits returns the change's commits, oldest first. It may be nil.
	Commits func() ([]Commit, error)
	// Tasks are those of the plan that predicts the change, or that it carries out.
	Tasks []Task
	// Predicted marks a change that a plan declares and nobody has made yet.
	Predicted bool
}

// A TextKind is a text about a change.
type TextKind string

// TaskText is the task description: a title and body together, or a plan's tasks.
const (
	TaskText  TextKind = "task description"
	TitleText TextKind = "title"
	BodyText  TextKind = "body"
)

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

// An Unknowable is the error for a fact that this kind of change does not have,
// such as the lines of a predicted one. It says why, and is no failure: the rule
// that asked is not evaluated.
type Unknowable string

func (u Unknowable) Error() string { return string(u) }
