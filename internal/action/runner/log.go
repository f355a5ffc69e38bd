package runner

import (
	"fmt"
	"io"
	"strconv"
	"strings"
)

// AnnotationsShown is how many annotations of each level the runner shows for
// a step. The rest stay in the log.
const AnnotationsShown = 10

// A Level is an annotation's severity.
type Level string

// No level fails the step; only its exit code does.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Notice  Level = "notice"
)

// An Annotation is a message on the run's page and, with a File, in the diff.
type Annotation struct {
	Level          Level
	Title, Message string
	File           string
	Line           int
}

var (
	messageEscapes  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscapes = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")

	// The runner ends a line at a lone CR, and obeys ##[ anywhere in a line.
	textEscapes = strings.NewReplacer("\r\n", "\n", "\r", `\r`, "##[", "## [")
)

// Annotate logs an annotation.
func (s *Step) Annotate(a Annotation) {
	var properties []string
	if a.File != "" {
		properties = append(properties, "file="+propertyEscapes.Replace(a.File))
	}
	if a.Line > 0 {
		properties = append(properties, "line="+strconv.Itoa(a.Line))
	}
	if a.Title != "" {
		properties = append(properties, "title="+propertyEscapes.Replace(a.Title))
	}
	s.command(strings.TrimSpace(string(a.Level)+" "+strings.Join(properties, ",")), a.Message)
}

// Mask hides a secret in the rest of the job's log.
func (s *Step) Mask(secret string) {
	if secret != "" {
		s.command("add-mask", secret)
	}
}

func (s *Step) command(head, message string) {
	fmt.Fprintf(s.log, "::%s::%s\n", head, messageEscapes.Replace(message))
}

// Log writes whole lines of text, none of which the runner can take for a command.
func (s *Step) Log(text string) {
	var out strings.Builder
	for line := range strings.Lines(textEscapes.Replace(text)) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			line = strings.Replace(line, "::", ": :", 1)
		}
		out.WriteString(strings.TrimSuffix(line, "\n") + "\n")
	}
	_, _ = io.WriteString(s.log, out.String()) // there is nowhere to report a broken log
}
