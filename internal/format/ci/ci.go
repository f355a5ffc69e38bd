// Package ci reads the commands that a workflow, a package.json or a Makefile runs.
package ci

import (
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/data"
	"github.com/gatepost-action/gatepost/internal/format/shell"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// A Command is a shell command, or the use of an action. Its lines are those of the file.
type Command struct {
	shell.Command
	Place Place
	// IsAction says that Words holds the name of an action or a workflow, without its version.
	IsAction bool
}

// A Place is what holds a command.
type Place struct {
	Kind PlaceKind
	Name string // empty for a step that has none
	Job  string // of a step
	Line int    // where it begins
}

// A PlaceKind is a kind of place, in the word that its users know.
type PlaceKind string

// The kinds of place.
const (
	Step   PlaceKind = "step"
	Script PlaceKind = "script"
	Target PlaceKind = "target"
)

// A File is what one file runs.
type File struct {
	Commands []Command
	// Events are those that start a workflow.
	Events []string
}

// Reads reports whether Parse knows the file at a path.
func Reads(path string) bool { return readerOf(path) != nil }

// Parse reads the file at a path for which [Reads] is true.
func Parse(path, text string) (File, *data.Error) {
	if strings.TrimSpace(text) == "" {
		return File{}, nil
	}
	return readerOf(path)(text)
}

func readerOf(path string) func(text string) (File, *data.Error) {
	switch {
	case paths.IsWorkflow(path), paths.IsAction(path):
		return readWorkflow
	case paths.Manifest(path) == paths.PackageJSON:
		return readPackageJSON
	case paths.IsMakefile(path):
		return readMakefile
	}
	return nil
}

func readPackageJSON(text string) (File, *data.Error) {
	root, err := data.ParseJSON(text)
	var f File
	for _, script := range root.At("scripts").Items() {
		if script != root.At("scripts", script.Key) { // of a repeated key, the last counts
			continue
		}
		place := Place{Kind: Script, Name: script.Key, Line: script.Line}
		for _, c := range shell.Parse(strings.ReplaceAll(script.Text, "\n", ";"), false) {
			f.Commands = append(f.Commands, Command{Command: c.Below(script.Line - 1), Place: place})
		}
	}
	return f, err
}
