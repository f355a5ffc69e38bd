package guardrail

// A Reading is what a description was understood to mean.
type Reading struct {
	// Checks must all hold. There are none if nothing was read.
	Checks []Check
	// Unread are the sentences that are not enforced.
	Unread []string
	// Why says, if nothing was read, at which word reading stopped.
	Why string
}

// A Model decides the guardrails that no check or reading does.
type Model interface {
	// Deciders returns one for each guardrail. They may share a single request.
	Deciders(guardrails []Guardrail) []Decider
}

// An Undecided is the error of a [Decider] that cannot tell, and says why. Unlike
// with [change.Unknowable], a policy may choose to fail the guardrail for it.
type Undecided string

func (u Undecided) Error() string { return string(u) }
