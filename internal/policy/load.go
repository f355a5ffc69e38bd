package policy

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/gatepost-action/gatepost/internal/change"
	"github.com/gatepost-action/gatepost/internal/gate/guardrail"
	"github.com/gatepost-action/gatepost/internal/strictyaml"
	"github.com/gatepost-action/gatepost/internal/textfile"
)

// DefaultFile is where a repository keeps its policy.
const DefaultFile = ".github/gatepost.yml"

const (
	maxFileSize   = change.MiB
	maxGuardrails = 1000
)

// An Error is a fault in a policy file, as opposed to a failure to fetch it.
type Error struct {
	File    string
	Line    int // 0 for the file as a whole
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Load reads the policy from a tree. An empty file name is [DefaultFile], whose
// absence means the defaults; any other file must exist.
func Load(tree change.Tree, file string) (*Policy, error) {
	file = cmp.Or(file, DefaultFile)
	data, err := change.ReadFile(tree, file, maxFileSize)
	switch {
	case errors.Is(err, fs.ErrNotExist) && file == DefaultFile:
		return &Policy{tree: tree}, misnamed(tree)
	case errors.Is(err, fs.ErrNotExist):
		return nil, &Error{File: file, Message: "there is no such policy file; add it, or correct its name"}
	case err != nil:
		return nil, fmt.Errorf("reading the policy: %w", err)
	}
	p, err := Parse(file, data)
	if err != nil {
		return nil, err
	}
	p.tree = tree
	return p, nil
}

// misnamed refuses a policy under a near miss of its name. Ignoring that file
// would pass everything that it forbids.
func misnamed(tree change.Tree) error {
	for _, name := range []string{".github/gatepost.yaml", ".github/Gatepost.yml", ".github/gatepost.YML"} {
		switch _, err := change.Resolve(tree, name); {
		case err == nil:
			return &Error{File: name, Message: "this file is not read; rename it to " + DefaultFile}
		case !errors.Is(err, fs.ErrNotExist):
			return fmt.Errorf("reading the policy: %w", err)
		}
	}
	return nil
}

// Parse reads a policy file. Every error is an [*Error].
func Parse(file string, data []byte) (*Policy, error) {
	p := &Policy{}
	err := strictyaml.Decode(textfile.Text(data), p)
	if fault, ok := errors.AsType[*strictyaml.Error](err); ok {
		return nil, &Error{file, fault.Line, fault.Message}
	}
	if err := validateGuardrails(file, p.Execute.Guardrails); err != nil {
		return nil, err
	}
	return p, nil
}

func validateGuardrails(file string, guardrails []guardrail.Guardrail) error {
	if len(guardrails) > maxGuardrails {
		return &Error{file, guardrails[maxGuardrails].Line, "there are over 1,000 guardrails, the limit; merge or remove some"}
	}
	lines := map[guardrail.ID]int{}
	for _, g := range guardrails {
		if first, ok := lines[g.ID]; ok {
			return &Error{file, g.Line, fmt.Sprintf("duplicate id %q, first used on line %d; rename one", g.ID, first)}
		}
		if g.Empty() {
			return &Error{file, g.Line, fmt.Sprintf("guardrail %q says nothing; give it a description or a check", g.ID)}
		}
		lines[g.ID] = g.Line
	}
	return nil
}
