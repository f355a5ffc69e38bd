// Package gate says what a gate is. The gates themselves are in the packages below it.
package gate

// A Model is a language model that the user has configured.
type Model interface {
	// Ask returns the model's whole answer, in a response format of the chat completions API.
	Ask(instructions, question, responseFormat string) (string, error)
	// Quote makes the model's words fit for a report: one short line of code, without any secret.
	Quote(text string) string
	// SeesPatch reports whether the user lets the model see changed lines.
	SeesPatch() bool
}
